title: Decay, recovery, and what 0.5 means

trees:
  today: |
    Account|User|RawShares|RawUsage
    root|||
     root|ada|1|800
     root|bo|1|400
     root|cy|1|240
     root|dee|1|160
  next-week:
    from: today
    edits: |
      ada.usage = 400
      bo.usage = 200
      cy.usage = 120
      dee.usage = 80
  classic:
    from: today
    settings: { algorithm: classic }
  busy: |
    Account|User|RawShares|RawUsage
    root|||
     root|ada|1|8000000
     root|bo|1|4000000
     root|cy|1|2400000
     root|dee|1|1600000
  quiet: |
    Account|User|RawShares|RawUsage
    root|||
     root|pia|1|700
     root|ned|1|100
     root|oz|1|0
     root|quin|1|0
     root|eli|1|0
     root|fay|1|0
     root|gus|1|0
     root|hal|1|0
  quiet-classic:
    from: quiet
    settings: { algorithm: classic }

stages:
  - id: fading
    title: Usage fades
    tree: today
    panes: table
    columns: usage effective_usage fairshare
    text: |
      Slurm forgives. Old [usage] shrinks a little all the time, which is called [[decay]]. After one [[half-life]],
      a week unless your site has changed it, half is left.

      {ada} has run the most, and is last. Now the whole cluster goes on holiday for one half-life.
    ask: What has become of her [FairShare] when they return?
    choices:
      - say: It is the same
        if: next-week:ada.fairshare = ada.fairshare
      - say: It has gone up
        if: next-week:ada.fairshare > ada.fairshare
        why: Her usage has halved, but so has everyone’s. What is her **part** of it now?
    right: |
      She is down to {next-week:ada.usage}, and still has {next-week:ada.effective_usage|%} of the total. Decay alone
      moves nobody.
    then: { tree: next-week }

  - id: recovery
    title: You recover when others run
    tree: today
    panes: picture table
    columns: usage fairshare
    text: |
      Suppose that only {ada} rests. The others keep working, and new usage makes up for what they lose. So
      theirs stays level while hers fades.

      Play the part of time: click her usage in the table and halve it, once for each half-life.
    ask: Let {ada} fade until she is first.
    goal: ada.rank > bo.rank and ada.rank > cy.rank and ada.rank > dee.rank
    solution: ada.usage = 100
    mistakes:
      - try: bo.usage = 200
        if: bo.usage != start:bo.usage or cy.usage != start:cy.usage or dee.usage != start:dee.usage
        why: The others’ usage holds steady here. Start again, and change only that of {ada}.
    wrong: She is at {ada.usage}, with [rank] {ada.rank} of {user_count}. Halve it again.
    right: |
      Did you see her FairShare jump? Under [Fair Tree] it stands still until you pass someone, and then moves a
      whole step.

  - id: forecast
    title: What will a job cost me?
    tree: busy
    panes: answers
    select: dee
    topic: forecast
    text: |
      sharetree can run this clock for you. Here {dee}, who is first, starts a large job. FairShare drops as the job
      runs, then climbs back one step at a time.

      Change the hours or the half-life, and watch the way back grow longer or shorter.

  - id: classic
    title: The classic formula
    tree: classic
    panes: table
    columns: norm_shares effective_usage
    text: |
      Some clusters use an older method, called [[classic]]. It has no line and no ranks. FairShare starts at 1, and
      **halves each time that your part of the usage covers your part of the shares**.

      {bo} has {bo.norm_shares|%} of the shares and {bo.effective_usage|%} of the usage. That covers it once, so he has
      {bo.fairshare|n}.
    ask: "{ada} has {ada.norm_shares|%} of the shares and {ada.effective_usage|%} of the usage. What is her FairShare?"
    answer: ada.fairshare
    mistakes:
      - is: bo.fairshare
        why: That is after one halving. Her usage covers her share {ada.effective_usage / ada.norm_shares} times.
      - is: "0"
        why: Halving never gets all the way to 0. Take half of a half.
    wrong: Start at 1, and halve it {ada.effective_usage / ada.norm_shares} times.
    right: |
      Half of a half is {ada.fairshare|n}. So under classic, 0.5 has a meaning: you have had just your share.
      That changes if your site has set a [[dampening factor]], which makes each halving take more usage.
    then: { columns: norm_shares effective_usage fairshare }

  - id: half
    title: In a rank, 0.5 is only the middle
    tree: quiet
    panes: table
    columns: shares usage level_fs
    text: |
      Back to Fair Tree, on a quiet cluster of {user_count} users. {ned} has had exactly his share:
      {ned.norm_shares|n} of the shares, and {ned.effective_usage|n} of the usage. Classic would give him
      {quiet-classic:ned.fairshare|n}.
    ask: What FairShare does Fair Tree give {ned}?
    answer: ned.fairshare
    mistakes:
      - is: quiet-classic:ned.fairshare
        why: That is the classic answer. Fair Tree only asks how many users are ahead of him.
      - is: ned.level_fs
        why: That is his [LevelFS]. Find his rank, and divide by the number of users.
    wrong: Everyone idle is ahead of him. Count down from {user_count}, then divide by {user_count}.
    right: |
      {ned.rank} ÷ {user_count} = {ned.fairshare|n}, and he has done nothing wrong. To learn whether you have had more
      than your share, look at LevelFS and not at FairShare.
    then: { panes: picture, select: ned }

ending: |
  Bring your own tree. sharetree tells from the numbers which method your cluster uses, and forecasts what your
  next job will cost you.
