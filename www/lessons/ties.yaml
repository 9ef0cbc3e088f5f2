title: Ties and “parent”

trees:
  idle: |
    Account|User|RawShares|RawUsage
    root|||
     lab||1|
      lab|ada|1|0
      lab|bo|1|0
      lab|cy|1|0
      lab|dee|1|20
      lab|eli|1|80
  team: |
    Account|User|RawShares|RawUsage
    root|||
     lab||1|
      lab|fay|1|70
      lab|gus|1|30
     other||1|
      other|hal|1|50
      other|ida|1|150
  nested: |
    Account|User|RawShares|RawUsage
    root|||
     lab||1|
      lab|jo|1|30
      guests||1|
       guests|kit|1|10
       guests|mo|1|60
  dissolved:
    from: nested
    edits: guests.shares = parent

stages:
  - id: users
    title: Equal users share a rank
    tree: idle
    panes: picture
    step: sort lab
    text: |
      {ada}, {bo} and {cy} have run nothing, so all three have the same [LevelFS]: {ada.level_fs|n}. That is
      a [tie], and all three get the top [rank], {ada.rank}.

      It works like joint first place in a race. Each of them still uses up a place.
    ask: Which rank does {dee} get?
    answer: dee.rank
    mistakes:
      - is: ada.rank - 1
        why: That would be so if the three took one place between them. Count down once for each.
    wrong: Start at {user_count}, and count down once for each user ahead of {dee}.
    right: |
      The ranks between {ada.rank} and {dee.rank} are skipped. On a cluster full of idle users, that is why one
      small job can drop your [FairShare] a long way.
    then: {}

  - id: parent-users
    title: One score for a whole account
    tree: team
    panes: picture table
    columns: shares usage fairshare
    text: |
      Some groups do not want their members to compete with each other. In place of a number, a user’s
      [shares] can be the word [[parent]]. It means “I have none of my own, so go by my account”.

      Slurm does this with a tie: it gives every such user a LevelFS of {idle:ada.level_fs|n}.
    ask: Give {fay} and {gus} the same FairShare. Click their shares in the table, and choose `parent`.
    goal: fay.shares is parent and gus.shares is parent
    solution: |
      fay.shares = parent
      gus.shares = parent
    mistakes:
      - try: fay.shares = parent
        if: fay.shares is parent and not gus.shares is parent
        why: Now {fay} beats {gus} however much she runs. It takes both to make a tie.
    wrong: Click the shares of {fay} and choose `parent`. Then do the same for {gus}.
    right: |
      Both have a FairShare of {fay.fairshare|n}. Their usage still counts towards {lab}, so they rise and fall together.

  - id: parent-accounts
    title: An account that steps aside
    tree: nested
    panes: picture
    text: |
      On an [account], `parent` means something else. The account stays in the listing, but drops out of
      the comparisons. Its members move up and become [siblings] of those beside it.

      Here {jo} is first, since {guests} as a whole has used {guests.usage} to her {jo.usage}. Of that, {kit}
      used {kit.usage} and {mo} used {mo.usage}. All have equal shares.
    ask: "{guests} is set to `parent`. Who is first now?"
    choices:
      - say: "{jo}, as before"
        if: dissolved:jo.rank = user_count
        why: She no longer faces {guests} as a whole, but {kit} and {mo} one by one.
      - say: "{kit}"
        if: dissolved:kit.rank > dissolved:jo.rank and dissolved:kit.rank > dissolved:mo.rank
      - say: "{kit} and {mo}, in a tie"
        if: dissolved:kit.rank = dissolved:mo.rank
        why: That is what `parent` does on users. These two keep their own shares.
    right: All three are siblings now, and {kit} has used the least. He no longer answers for {mo}.
    then: { tree: dissolved }

ending: |
  Bring your own tree. The picture puts a bracket around each tie, and any shares in the table can be set to `parent`.
