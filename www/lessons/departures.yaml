title: Where Slurm leaves its manual

trees:
  twins: |
    Account|User|RawShares|RawUsage
    root|||
     east||1|
      east|ada|1|10
      east|bo|1|30
      east|cy|1|60
     west||1|
      west|dee|1|5
      west|eli|1|20
      west|fay|1|75
  vacant: |
    Account|User|RawShares|RawUsage
    root|||
     optics||4|
      optics|gus|1|1
      optics|hal|1|9
     fluids||1|
      fluids|ida|1|50
      closed||1|
      new||1|
       new|jo|1|0
  thirds: |
    Account|User|RawShares|RawUsage
    root|||
     root|kit|1|1
     root|lu|3|3
     root|mo|2|3
  unfunded: |
    Account|User|RawShares|RawUsage
    root|||
     root|ned|0|0
     root|oz|1|900
     root|pia|1|100

stages:
  - id: accounts
    title: Accounts that tie
    tree: twins
    panes: picture
    step: sort root
    text: |
      {east} and {west} have equal shares and equal usage, so they [tie]. Slurm’s manual says that their
      users are then mixed into one list. {dee}, who has used the least of anyone, would come first.

      Real Slurm does not mix them. It goes through {east} to the end. Then it treats the best user of
      {west} as tied with the last user that it [ranked|rank].
    ask: So whose rank does {dee} share?
    choices:
      - say: That of {cy}, the worst in {east}
        if: dee.rank = cy.rank
      - say: That of {ada}, the best in {east}
        if: dee.rank = ada.rank
        why: That would be fairer. But by the time Slurm reaches {west}, all of {east} is ranked.
    right: |
      {dee} has used {dee.usage} and {cy} has used {cy.usage}, and both get {dee.fairshare|n}. Which account goes
      first is down to the order in which Slurm’s server, [[slurmctld]], happens to hold them. The command [[sshare]] usually lists them so.
    then: { panes: picture findings }

  - id: empty
    title: An empty account lends a rank
    tree: vacant
    panes: picture
    step: sort fluids
    text: |
      {optics} beat {fluids}, and its last user, {hal}, took rank {hal.rank}. By the manual, everyone in {fluids} ranks lower.

      But inside {fluids}, {closed} has no users and {new} has no usage, so they tie. Slurm does what it always does: it
      treats {jo} as tied with the last user that it ranked, whoever that was.
    ask: Which rank does {jo} get?
    answer: jo.rank
    mistakes:
      - is: hal.rank - 1
        why: That is what the manual says. Slurm hands her the last rank that it gave out.
    wrong: The last user to be ranked was {hal}.
    right: |
      She is level with {hal}, whose account did better. It can go the other way too: an empty account, or one set to
      [parent], can use up a tie that was meant for another.
    then: { panes: picture findings }

  - id: rounding
    title: Equal on paper only
    tree: thirds
    panes: table
    columns: shares usage level_fs
    text: |
      {lu} has {lu.shares / kit.shares} times the shares of {kit}, and {lu.usage / kit.usage} times the usage. On paper their
      [LevelFS] is the same.

      But a computer keeps only so many digits of {kit.shares} ÷ {kit.shares + lu.shares + mo.shares} and
      {kit.usage} ÷ {root.usage}. Slurm compares every digit that it keeps, far more than it prints.
    ask: Here the last digit differs. What becomes of their ranks?
    choices:
      - say: They tie, as they print the same
        if: kit.rank = lu.rank
        why: Slurm allows no margin. The least difference puts one ahead.
      - say: One is a whole place ahead
        if: kit.rank != lu.rank
    right: "{lu} has a [FairShare] of {lu.fairshare|n} and {kit} has {kit.fairshare|n}, from rounding alone."
    then: { panes: table findings, columns: shares usage level_fs fairshare }

  - id: no-shares
    title: Nothing divided by nothing
    tree: unfunded
    panes: table
    columns: shares usage
    text: |
      The manual says that no usage gives an infinite LevelFS. {ned} has no usage. But he has no shares either, and Slurm
      looks at the shares first.
    ask: Where does {ned} come?
    choices:
      - say: First
        if: ned.rank = user_count
        why: With even one share he would. With none, Slurm never gets as far as dividing.
      - say: Last
        if: ned.rank = 1
    right: No shares means a LevelFS of {ned.level_fs|n}, so he is behind even {oz}.
    then: { panes: picture findings }

ending: |
  Bring your own tree. Wherever it meets one of these cases, a note names the rows.
