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
      physics|ada|1|500
      physics|bo|1|300
      physics|cy|2|0
     biology||40|
      biology|dee|1|150
      biology|eli|1|50
  faculties: |
    Account|User|RawShares|RawUsage
    root|||
     law||10|
      law|hal|1|300
      law|ida|1|100
     art||30|
      art|fay|1|150
      art|gus|3|250

stages:
  - id: shares
    title: What you were promised
    tree: pair
    panes: table
    columns: shares
    text: |
      {ada} and {bo} both want to run a [job] on one [cluster] of computers. Who goes first?
      [Slurm], the program that decides, favours whoever has had less than they were promised.
      Its method is called [Fair Tree], and the only maths in it is adding and dividing.

      The promise is made in [shares], which are like slices of a cake. {ada} has {ada.shares} and
      {bo} has {bo.shares}. The top row, [root], stands for the whole cluster.
    ask: What part of all the shares does {ada} hold? Type a fraction or a decimal.
    answer: ada.norm_shares
    mistakes:
      - is: ada.shares / bo.shares
        why: That is how many slices she has. Divide it by all the slices there are, her own included.
      - is: bo.norm_shares
        why: That is the part that {bo} holds. Start from the {ada.shares} shares of {ada}.
    wrong: Add up everyone’s shares, then divide hers by that total.
    right: |
      {ada.shares} ÷ {ada.shares + bo.shares} = {ada.norm_shares|n}. Slurm calls this part
      [NormShares], and the shares as given [RawShares].
    then: { columns: shares norm_shares }

  - id: usage
    title: What you have had
    panes: bare-picture table
    columns: shares usage
    text: |
      Slurm also keeps count of how much computing each person has had. That is their [usage], in
      the column [RawUsage]. {ada} has used {ada.usage} and {bo} has used {bo.usage}.

      The unit does not matter, because once again we only want each person’s part of the total. The bars show
      both parts: blue for shares, and orange for usage.
    ask: What part of all the usage belongs to {bo}?
    answer: bo.effective_usage
    mistakes:
      - is: bo.usage / ada.usage
        why: That compares {bo} with {ada} alone. Divide by what both have used together.
      - is: ada.effective_usage
        why: That is the part of {ada}. Start from the {bo.usage} that {bo} has used.
    wrong: Add up everyone’s usage, then divide that of {bo} by the total.
    right: |
      {bo.usage} ÷ {root.usage} = {bo.effective_usage|n}. Slurm calls this part [EffectvUsage].
    then: { columns: usage effective_usage }

  - id: level
    title: One divided by the other
    columns: norm_shares effective_usage
    text: |
      Now set the promise against what was had: **the part of the shares ÷ the part of the usage**.
      Slurm calls the result [LevelFS]. At 1, you have had just what you were promised. Above 1, you have had less than you were promised. Below 1,
      you have had more. The highest goes first.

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
      {bo.norm_shares|n} ÷ {bo.effective_usage|n} = {bo.level_fs|n}. So {ada} goes first. She has
      used more than {bo}, but she was promised much more.
    then: { columns: norm_shares effective_usage level_fs }

  - id: accounts
    title: Groups compete as one
    tree: labs
    columns: shares usage
    step: first
    text: |
      Here is a new cluster, with its people in groups called [accounts]. Drawn out, they branch
      like a tree. An account has shares of its own, and its usage is that of all its members added up.

      Those that hang from the same box are [siblings], and **only siblings are ever compared**. So
      Slurm starts with {physics} against {biology}, as if they were two people.
    ask: What is the LevelFS of {physics}?
    answer: physics.level_fs
    mistakes:
      - is: physics.effective_usage / physics.norm_shares
        why: That is upside down. The part of the shares goes on top.
      - is: physics.norm_shares
        why: That is its part of the shares. Now divide by its part of the usage.
    wrong: |
      It has {physics.shares} of the {physics.shares + biology.shares} shares, and {physics.usage} of
      the {root.usage} usage. Divide the first part by the second.
    right: |
      {physics.norm_shares|n} ÷ {physics.effective_usage|n} = {physics.level_fs|n}. {biology} has
      {biology.level_fs|n}, so it goes first.
    then: { step: sort root, columns: shares usage level_fs }

  - id: inside
    title: Finish one account first
    columns: shares usage level_fs
    step: sort biology
    text: |
      Slurm steps inside the winner, {biology}, and does the same sum there. Only its members
      count now. Between them they hold {eli.shares + dee.shares} shares, and have used {biology.usage}. {eli} has
      {eli.shares} of those shares and {eli.usage} of that usage. That gives {eli.norm_shares|n} ÷
      {eli.effective_usage|n} = {eli.level_fs|n}, so {eli} is first of everyone.

      Slurm **lines up everyone in an account before it turns to the next account**.
    ask: "{dee} has used {dee.usage}. Over in {physics}, {cy} has used nothing. Who comes second?"
    choices:
      - say: "{dee}"
        if: dee.rank = user_count - 1
      - say: "{cy}"
        if: cy.rank = user_count - 1
        why: "{cy} and {dee} are not siblings, so they are never compared. Their accounts were."
    right: |
      {biology} won, so all of it comes before any of {physics}. Inside {physics}, {cy} does come first:
      with no usage to divide by, LevelFS counts as infinity, {cy.level_fs|n}, which beats any number.
    then: { step: sort physics }

  - id: ranks
    title: From a place in line to FairShare
    panes: picture
    step: sort physics
    text: |
      After {cy} come {bo} ({bo.level_fs|n}) and {ada} ({ada.level_fs|n}). So the whole line is {eli}, {dee}, {cy},
      {bo}, {ada}. Each place has a [rank], counted **down** from
      the number of users in the whole cluster. With {user_count} users, the first gets {eli.rank}, the
      next {dee.rank}, and the last 1.

      Your [FairShare] is **your rank ÷ the number of users**. For {dee} that is {dee.rank} ÷
      {user_count} = {dee.fairshare|n}. The higher it is, the sooner your jobs tend to start.
    ask: What is the FairShare of {bo}?
    answer: bo.fairshare
    mistakes:
      - is: 1 - bo.fairshare + 1 / user_count
        why: That counts up from the front of the line. Ranks count down, so the first has the highest.
      - is: bo.rank / 3
        why: Divide by all {user_count} users of the cluster, not by those of one account.
      - is: bo.rank
        why: That is his rank. Now divide it by the number of users.
    wrong: "{dee} has rank {dee.rank}. Count down to {bo}, then divide by the number of users."
    right: |
      {bo.rank} ÷ {user_count} = {bo.fairshare|n}. This is why members of one account score differently:
      the account wins them a stretch of the line, and each takes their own place in it.
    then: { step: last, panes: picture steps }

  - id: on-paper
    title: Your turn, on paper
    tree: faculties
    panes: table
    columns: shares usage
    text: |
      That is the whole method. Start with the siblings just under root.

      1. For each, work out LevelFS: its part of all their shares ÷ its part of all their usage. An account’s usage is its
         members’ added up.
      2. Take them highest first. A user who hangs beside accounts is a sibling like them.
      3. A user takes the next rank, counting down from the number of users.
      4. At an account, do these same steps inside it, then carry on with its next sibling.
      5. FairShare is rank ÷ the number of users.

      No usage at all makes LevelFS infinite. Sibling users with the same LevelFS share the higher rank, but each still
      uses up a place, as with joint winners in a race.
    ask: What is the FairShare of {fay}?
    answer: fay.fairshare
    mistakes:
      - is: gus.fairshare
        why: "{fay} has used less than {gus}, but he has more shares. Work out LevelFS for both."
      - is: fay.level_fs
        why: That is her LevelFS, which only settles her place. FairShare comes from the rank.
      - is: hal.fairshare
        why: That would put her last. Compare the accounts first, and take the higher LevelFS.
    wrong: Compare {law} with {art}, then the users inside the winner. Count down from {user_count}.
    right: |
      {art} ({art.level_fs|n}) beats {law} ({law.level_fs|n}). Inside it, {gus} ({gus.level_fs|n})
      beats {fay} ({fay.level_fs|n}). So she has rank {fay.rank}, and {fay.rank} ÷ {user_count} =
      {fay.fairshare|n}. Press Play to watch it all happen.
    then: { panes: picture steps }

ending: |
  Your cluster does exactly this, with more names. Bring its tree, find your own name, and see which
  comparison put you where you are.
