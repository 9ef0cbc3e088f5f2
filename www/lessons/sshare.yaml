title: Reading your own sshare

trees:
  paste: |
    Account|User|RawShares|NormShares|RawUsage|EffectvUsage|FairShare|LevelFS
    root|||0.000000|13319641|1.000000||
     optics||1|0.076923|5137358|0.385698||0.199439
      optics|ada|1|0.050000|0|0.000000|0.181818|inf
      optics|bo|1|0.050000|3870000|0.753306|0.009091|0.066374
      optics|cy|1|0.050000|0|0.000000|0.181818|inf
      optics|dee|1|0.050000|0|0.000000|0.181818|inf
      optics|eli|1|0.050000|0|0.000000|0.181818|inf
      optics|fay|1|0.050000|0|0.000000|0.181818|inf
      optics|gus|1|0.050000|655300|0.127556|0.018182|0.391985
      optics|hal|1|0.050000|0|0.000000|0.181818|inf
      optics|ida|1|0.050000|0|0.000000|0.081818|856226473450003365888.000000
      optics|jo|1|0.050000|0|0.000000|0.181818|inf
      optics|kit|1|0.050000|612000|0.119127|0.027273|0.419719
      optics|lu|1|0.050000|0|0.000000|0.181818|inf
      optics|mo|1|0.050000|0|0.000000|0.054545|366954202.907144
      optics|ned|1|0.050000|57|0.000011|0.036364|4482.861118
      optics|oz|1|0.050000|0|0.000000|0.045455|6421698.550875
      optics|pia|1|0.050000|0|0.000000|0.181818|inf
      optics|quin|1|0.050000|0|0.000000|0.090909|285408824483334446009810944.000000
      optics|ray|1|0.050000|0|0.000000|0.072727|51373588407000200.000000
      optics|sol|1|0.050000|0|0.000000|0.181818|inf
      optics|tam|1|0.050000|0|0.000000|0.063636|12843397101750.050781

stages:
  - id: rows
    title: A window on a larger tree
    tree: paste
    panes: table
    columns: norm_shares effective_usage level_fs
    text: |
      The command [[sshare]] prints the tree, with each row indented under its [account]. Often it shows you only
      your own account. The table lines up the same rows, and puts a star on what it had to work out from rounded numbers.

      ```
      Account|User|RawShares|NormShares|…
      root|||0.000000|…
       optics||1|0.076923|…
        optics|ada|1|0.050000|…
      ```

      You can still read a lot. [NormShares] and [EffectvUsage] are a row’s parts of the shares and of the
      usage among its [siblings], including those that you cannot see.
    ask: Look at the row of {optics}. How does it stand among the other accounts?
    choices:
      - say: It has had more than its share
        if: optics.level_fs < 1
      - say: It has had less than its share
        if: optics.level_fs > 1
        why: Its part of the usage, {optics.effective_usage|%}, is larger than its part of the shares.
    right: |
      It has {optics.norm_shares|%} of the shares and {optics.effective_usage|%} of the usage, so its [LevelFS] is
      only {optics.level_fs|n}. Always read your account’s row before your own.

  - id: count
    title: How many users are there?
    columns: fairshare
    select: gus
    text: |
      [FairShare] is a [rank] divided by the number of users. So it moves in even steps, and one step is 1 ÷ that
      number.

      Look for the smallest gap between two values. {bo} has {bo.fairshare} and {gus} has {gus.fairshare}, which is a
      step of {bo.fairshare}.
    ask: How many users does the whole cluster have? Round to a whole number.
    answer: user_count
    mistakes:
      - is: 1 / ada.norm_shares
        why: That is how many are in this account. Ranks are counted over the whole cluster.
    wrong: Divide 1 by {bo.fairshare}.
    right: |
      {user_count}, and only {1 / ada.norm_shares} of them are in this listing. Someone who is in two accounts
      counts twice, and the administrator’s own user, also called root, counts too.

  - id: rank
    title: Where do you stand?
    select: ada
    text: |
      Say that you are {ada}. You have run nothing, and your FairShare is {ada.fairshare}. Multiply it by the
      {user_count} users, and you have your rank back.
    ask: How many users are ahead of you?
    answer: user_count - ada.rank
    mistakes:
      - is: ada.rank
        why: That is your rank. Ranks count down from {user_count}, so those ahead of you have the higher ones.
    wrong: Your rank is {ada.fairshare} × {user_count}. Count the ranks above it.
    right: |
      Your rank is {ada.rank}, the best in {optics}. All {user_count - ada.rank} users that you cannot see are ahead,
      because their accounts beat yours. The dashed box stands for them.
    then: { panes: picture, select: ada }

  - id: zeros
    title: A zero that is not zero
    panes: table
    columns: level_fs fairshare
    select: ida
    text: |
      sshare prints a [RawUsage] of {ada.usage} for both {ada} and {ida}. Yet {ada} has a FairShare of {ada.fairshare|n},
      and {ida} only {ida.fairshare|n}.

      Look at their LevelFS. One is `inf`, which is how sshare writes infinity. The other is merely enormous.
    ask: What sets them apart?
    choices:
      - say: "{ida} has a trace of usage"
        if: ida.usage > 0
      - say: "{ida} has fewer shares"
        if: ida.shares < ada.shares
        why: Their shares are equal. And with no usage, any shares at all would give `inf`.
    right: |
      She ran something long ago. Old usage fades but never reaches 0, and sshare leaves off the fraction.
      Slurm still sees it, so she misses the [tie] at the top. The table now shows each trace, worked back from LevelFS.
    then: { columns: usage fairshare, select: ida }

ending: |
  Now try yours. A few rows will do: sharetree works out what they imply, and says what they
  cannot tell.
