title: “I ran nothing, so why am I low?”

trees:
  departments: |
    Account|User|RawShares|RawUsage
    root|||
     biology||30|
      biology|dee|1|100
      biology|eli|1|50
     chemistry||20|
      chemistry|fay|1|300
      chemistry|gus|1|0
     physics||50|
      physics|ada|1|450
      physics|bo|1|100
      physics|cy|1|0
  generous:
    from: departments
    edits: gus.shares = 1000

stages:
  - id: puzzle
    title: The idle and the busy
    tree: departments
    panes: table
    columns: shares usage
    text: |
      {gus} has never run a job. {ada} has run more than anyone: {ada.norm_usage|%} of all the [usage]
      on the cluster. Today each of them sends one in.

      Remember that [Fair Tree] compares [accounts] before it looks at the people in them.
    ask: Who has the higher [FairShare]?
    choices:
      - say: "{gus}, who has run nothing"
        if: gus.fairshare > ada.fairshare
        why: |
          It feels as if he should. But look at his account: {chemistry} has {chemistry.norm_shares|%} of
          the [shares] and {chemistry.effective_usage|%} of the usage.
      - say: "{ada}, who has run the most"
        if: ada.fairshare > gus.fairshare
    right: |
      {ada} has {ada.fairshare|n} and {gus} has {gus.fairshare|n}. The two were never compared.
      Her account has a [LevelFS] of {physics.level_fs|n}, and his has {chemistry.level_fs|n}.
    then: { panes: picture }

  - id: account
    title: Your account sets your best place
    panes: picture
    step: sort root
    select: gus
    text: |
      The usage of {chemistry} is all the work of {fay}, but it counts for the whole account, and puts
      it last.

      Running nothing does earn {gus} something: first place **inside** {chemistry}. That is as far as
      his own thrift can take him.
    ask: How many users are ahead of {gus}?
    answer: user_count - gus.rank
    mistakes:
      - is: "0"
        why: Nobody in his own account is. Count those in the accounts that go first.
      - is: user_count - 1
        why: Not {fay}, who is behind him in {chemistry}.
    wrong: Count everyone in the accounts that go before {chemistry}.
    right: |
      All of {biology} and all of {physics}. That leaves him [rank] {gus.rank} of {user_count}.
    then: { select: gus }

  - id: own-shares
    title: Would more shares help?
    select: gus
    text: |
      {gus} writes to the help desk. They kindly raise his own shares from {gus.shares} to
      {generous:gus.shares|n}.
    ask: What happens to his FairShare?
    choices:
      - say: It goes up
        if: generous:gus.fairshare > gus.fairshare
        why: His shares are only ever set against those of {fay}, and he is ahead of her already.
      - say: Nothing
        if: generous:gus.fairshare = gus.fairshare
    right: |
      It stays at {generous:gus.fairshare|n}. A user’s shares divide up the account’s own. They add nothing to it.
    then: { tree: generous, select: gus }

  - id: move-up
    title: What does help
    tree: departments
    panes: picture table
    columns: shares usage fairshare
    text: |
      To pass someone, find where your two branches part. That one comparison decides, and nothing
      below it counts. For {gus} and {ada} it is {chemistry} against {physics}.

      Click an underlined number in the table to change it, or drag it sideways.
    ask: Get {gus} ahead of {ada}.
    goal: gus.fairshare > ada.fairshare
    solution: chemistry.shares = 30
    mistakes:
      - try: gus.shares = 50
        if: gus.shares != start:gus.shares and gus.fairshare <= ada.fairshare and chemistry.level_fs = start:chemistry.level_fs
        why: That is below the place where their branches part. Change something that moves {chemistry}.
    wrong: |
      {chemistry} is at {chemistry.level_fs|n} and has to pass {physics}, at {physics.level_fs|n}. It
      needs more shares, or less usage.
    right: |
      {chemistry} is at {chemistry.level_fs|n} against {physics.level_fs|n}, and {gus} goes from
      {start:gus.fairshare|n} to {gus.fairshare|n}. In real life that takes more shares for the account, or a
      quiet spell from the others in it.

ending: |
  Bring your own tree and select your name. sharetree names the level that costs you the most places,
  and the smallest change that would move you up.
