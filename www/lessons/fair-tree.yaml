title: Fair Tree from nothing

trees:
  pair: |
    Account|User|RawShares|RawUsage
    root|||
     root|ada|3|60
     root|bo|1|40
  labs: |
    Account|User|RawShares|RawUsage
    root|||
     physics||60|
      physics|cy|1|800
      physics|dee|2|0
      physics|eli|1|0
     biology||40|
      biology|fay|1|150
      biology|gus|1|50

stages:
  - id: shares
    title: What you were promised
    tree: pair
    panes: table
    columns: shares
    text: |
      {ada} and {bo} each send a [[job]] to a [[cluster]] of shared computers. Who goes first? The program in charge is
      [[Slurm]]. Its method, [[Fair Tree]], favours whoever has had less than they were promised.

      The promise is made in [[shares]], like slices of a cake. The column [[RawShares]] gives {ada} {ada.shares} and
      {bo} {bo.shares}. The top row, [[root]], is the whole cluster.
    ask: What part of all the shares does {ada} hold? Type a fraction or a decimal.
    answer: ada.norm_shares
    mistakes:
      - is: ada.shares / bo.shares
        why: That is how many slices she has. Divide it by all the slices there are, her own included.
      - is: bo.norm_shares
        why: That is the part that {bo} holds. Start from the {ada.shares} shares of {ada}.
    wrong: Add up everyone’s shares, then divide hers by that total.
    right: |
      {ada.shares} ÷ ({ada.shares} + {bo.shares}) = {ada.norm_shares|n}. Slurm calls this part [[NormShares]].
    then: { columns: shares norm_shares }

  - id: usage
    title: What you have had
    panes: bare-picture table
    columns: usage effective_usage
    text: |
      [[Usage]], headed [[RawUsage]], is how much computing each has had. Again we take each one’s part, called
      [[EffectvUsage]]. For {ada} it is {ada.usage} ÷ ({ada.usage} + {bo.usage}) = {ada.effective_usage|n}.

      In the picture they hang from the same box, which makes them [[siblings]]. The bars show their two parts.

  - id: level
    title: One divided by the other
    columns: norm_shares effective_usage
    text: |
      [[LevelFS]] is **the part of the shares ÷ the part of the usage**. Above 1, you have had less than you were
      promised. The highest goes first.

      For {ada} it is {ada.norm_shares|n} ÷ {ada.effective_usage|n} = {ada.level_fs|n}.
    ask: What is the LevelFS of {bo}?
    answer: bo.level_fs
    mistakes:
      - is: bo.effective_usage / bo.norm_shares
        why: That is upside down. Shares go on top, so that using more gives a lower number.
      - is: bo.shares / bo.usage
        why: Divide the two parts, {bo.norm_shares|n} and {bo.effective_usage|n}, not the raw numbers.
    wrong: Divide his part of the shares, {bo.norm_shares|n}, by his part of the usage.
    right: |
      {bo.norm_shares|n} ÷ {bo.effective_usage|n} = {bo.level_fs|n}. So {ada} goes first, though she has used more.
    then: { columns: norm_shares effective_usage level_fs }

  - id: accounts
    title: Groups compete as one
    tree: labs
    columns: shares usage level_fs
    step: sort root
    text: |
      On this new cluster, users are in groups called [[accounts]]. An account has its own shares, and its usage is its
      members’ added up.

      **Only siblings are ever compared**, so Slurm starts with the accounts.

      1. {biology} has {biology.shares} ÷ ({biology.shares} + {physics.shares}) = {biology.norm_shares|n} of the shares and
         {biology.usage} ÷ ({biology.usage} + {physics.usage}) = {biology.effective_usage|n} of the usage.
         Its LevelFS is {biology.norm_shares|n} ÷ {biology.effective_usage|n} = {biology.level_fs|n}.
      2. {physics} has the rest of each, so {physics.norm_shares|n} ÷ {physics.effective_usage|n} = {physics.level_fs|n}.

  - id: inside
    title: Finish one account first
    step: sort biology
    text: |
      Slurm steps inside the winner, where only its members count. {gus} has
      {gus.shares} ÷ ({gus.shares} + {fay.shares}) = {gus.norm_shares|n} of their shares and
      {gus.usage} ÷ ({gus.usage} + {fay.usage}) = {gus.effective_usage|n} of their usage. That makes
      {gus.norm_shares|n} ÷ {gus.effective_usage|n} = {gus.level_fs|n}, against {fay.level_fs|n} for {fay}. He leads everyone.

      Slurm **lines up everyone in an account before it turns to the next**.
    ask: Who comes second?
    choices:
      - say: "{fay}, who has used {fay.usage}"
        if: fay.rank = user_count - 1
      - say: "{dee}, who has used nothing"
        if: dee.rank = user_count - 1
        why: "{dee} and {fay} are not siblings, so they are never compared. Their accounts were."
    right: |
      All of {biology} comes first. Inside {physics}, {dee} and {eli} lead: with no usage, LevelFS is infinite
      ({dee.level_fs|n}, or `inf`).
    then: { step: sort physics }

  - id: ranks
    title: From a place in line to FairShare
    panes: picture
    step: sort physics
    text: |
      Each place has a [[rank]], counted **down** from the number of users: {gus} gets {gus.rank}, and {fay} {fay.rank}.

      When siblings have the same LevelFS, they [[tie]]: {dee} and {eli} share the higher rank, {dee.rank}, but use up two places.

      Your [[FairShare]] is **your rank ÷ the number of users**. For {fay}, {fay.rank} ÷ {user_count} = {fay.fairshare|n}.
      The higher it is, the sooner your jobs tend to start.
    ask: What is the FairShare of {cy}?
    answer: cy.fairshare
    mistakes:
      - is: dee.fairshare - 1 / user_count
        why: The two who tie use up two places, so rank {dee.rank - 1} goes to nobody.
      - is: cy.rank / 3
        why: Divide by all {user_count} users of the cluster, not by those of one account.
      - is: cy.rank
        why: That is his rank. Now divide it by the number of users.
    wrong: Count down from {user_count}, once for each user ahead of {cy}. Then divide by the number of users.
    right: |
      Rank {dee.rank - 1} is skipped, so {cy.rank} ÷ {user_count} = {cy.fairshare|n}. Members of one account stand together
      but in different places, so their FairShare differs.
    then: { step: last, panes: picture steps }

  - id: method
    title: The whole method
    panes: picture steps
    step: first
    text: |
      Start just under root, and press Play to watch.

      1. Sort the siblings, users and accounts alike, by part of shares ÷ part of usage, highest first.
      2. A user takes the next rank down. Tied users share one, but each uses up a place.
      3. At an account, do all this inside it, then go on.
      4. Divide each rank by the number of users.

ending: |
  Your cluster does just this, with more names. Find yours, and see which comparison placed you.
