title: Fair Tree on paper

trees:
  faculties: |
    Account|User|RawShares|RawUsage
    root|||
     law||10|
      law|hal|1|300
      law|ida|1|100
     art||30|
      art|jo|1|150
      art|kit|3|250
  visitor: |
    Account|User|RawShares|RawUsage
    root|||
     root|lu|2|200
     music||5|
      music|mo|1|100
      music|ned|3|300
     drama||3|
      drama|oz|1|100
      drama|pia|1|300

stages:
  - id: accounts
    title: Start at the top
    tree: faculties
    panes: table
    columns: shares usage
    text: |
      Take a pencil. Here is a new cluster, with two [accounts].

      [LevelFS] is a row’s part of the [shares] ÷ its part of the [usage], both among its [siblings].
    ask: What is the LevelFS of {art}?
    answer: art.level_fs
    mistakes:
      - is: art.effective_usage / art.norm_shares
        why: That is upside down. The part of the shares goes on top.
      - is: art.norm_shares
        why: That is its part of the shares. Now divide by its part of the usage.
    wrong: |
      It has {art.shares} of the {art.shares + law.shares} shares, and {art.usage} of the {root.usage} usage. Divide the
      first part by the second.
    right: |
      It has {art.shares} ÷ {art.shares + law.shares} = {art.norm_shares|n} of the shares and
      {art.usage} ÷ {root.usage} = {art.effective_usage|n} of the usage, and
      {art.norm_shares|n} ÷ {art.effective_usage|n} = {art.level_fs|n}. {law} has
      {law.norm_shares|n} ÷ {law.effective_usage|n} = {law.level_fs|n}, so {art} goes first.
    then: { panes: bare-picture table, step: sort root, columns: shares usage level_fs }

  - id: on-paper
    title: Your turn, on paper
    panes: table
    columns: shares usage
    text: |
      Now the whole method.

      1. Sort the siblings under root by LevelFS, highest first.
      2. A user takes the next [rank], counting down from the number of users.
      3. At an account, do the same inside it, then go on to its next sibling.
      4. [FairShare] is rank ÷ the number of users.
    ask: What is the FairShare of {jo}?
    answer: jo.fairshare
    mistakes:
      - is: kit.fairshare
        why: "{jo} has used less than {kit}, but he has more shares. Work out LevelFS for both."
      - is: jo.level_fs
        why: That is her LevelFS, which only settles her place. FairShare comes from the rank.
      - is: hal.fairshare
        why: That would put her last. Compare the accounts first, and take the higher LevelFS.
    wrong: Compare {law} with {art}, then the users inside the winner. Count down from {user_count}.
    right: |
      Inside {art}, {kit} has {kit.norm_shares|n} ÷ {kit.effective_usage|n} = {kit.level_fs|n} and {jo} has
      {jo.norm_shares|n} ÷ {jo.effective_usage|n} = {jo.level_fs|n}. So she is second, with rank {jo.rank}, and
      {jo.rank} ÷ {user_count} = {jo.fairshare|n}.
    then: { panes: picture steps }

  - id: beside
    title: A user beside the accounts
    tree: visitor
    panes: table
    columns: shares usage
    text: |
      One more cluster. {lu} is in no account but root, so she is a sibling of {music} and {drama}. She is compared with
      them as if she were an account of one.
    ask: What is the FairShare of {lu}?
    answer: lu.fairshare
    mistakes:
      - is: mo.fairshare
        why: That would put her first. Her LevelFS is {lu.level_fs|n}. What is that of {music}?
      - is: lu.fairshare + 1 / user_count
        why: "{music} is ahead of her, and both of its users take a place before she does."
    wrong: The three siblings hold {lu.shares + music.shares + drama.shares} shares, and have used {root.usage}. Find the LevelFS of each.
    right: |
      {music} has {music.norm_shares|n} ÷ {music.effective_usage|n} = {music.level_fs|n}, {lu} has
      {lu.norm_shares|n} ÷ {lu.effective_usage|n} = {lu.level_fs|n}, and {drama} has
      {drama.norm_shares|n} ÷ {drama.effective_usage|n} = {drama.level_fs|n}. Two users go before her, so she has
      {lu.rank} ÷ {user_count} = {lu.fairshare|n}.
    then: { panes: bare-picture table, step: sort root, columns: shares usage level_fs }

  - id: tie
    title: Different numbers, the same place
    panes: table
    columns: shares usage
    text: |
      Look inside {music}. {ned} has used {ned.usage / mo.usage} times as much as {mo}, and has {ned.shares / mo.shares} times
      the shares.
    ask: Who has the higher FairShare?
    choices:
      - say: "{mo}"
        if: mo.fairshare > ned.fairshare
        why: She has used less, but was promised less too. Work out both LevelFS.
      - say: "{ned}"
        if: ned.fairshare > mo.fairshare
        why: He was promised more, but has used more too. Work out both LevelFS.
      - say: Neither
        if: ned.fairshare = mo.fairshare
    right: |
      {mo.norm_shares|n} ÷ {mo.effective_usage|n} and {ned.norm_shares|n} ÷ {ned.effective_usage|n} are both
      {mo.level_fs|n}. They [tie] at rank {mo.rank}, and rank {mo.rank - 1} is skipped.
    then: { panes: picture steps }

ending: |
  You can now check Slurm’s work. Try the same sums on your own account, and compare them with the steps.
