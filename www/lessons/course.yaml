lessons:
  Slurm:
    fair-tree:
      title: Fair Tree from nothing
      summary: Two users, then accounts, then ranks. By the end you can work out FairShare on paper.
    ran-nothing:
      title: “I ran nothing, so why am I low?”
      summary: How your account sets your best place, and what would change it.
    ties:
      title: Ties and “parent”
      summary: Who shares a rank, and where Slurm departs from its manual.
    sshare:
      title: Reading your own sshare
      summary: What the rows of one account tell you about the whole cluster.
    decay:
      title: Decay, recovery, and what 0.5 means
      summary: When you get your place back, and how the classic method differs.
  YARN and YuniKorn:
    capacity:
      title: Capacity multiplies down the tree
      summary: A slice of a slice, and what went wrong when Hadoop divided.
    notations:
      title: Percent, weight and absolute
      summary: Three ways to write a capacity, and two ways to write nothing.
    water:
      title: Fair shares as rising water
      summary: Weights, floors and lids, and why maxAMShare belongs on leaves.
    unset:
      title: Unset is not zero
      summary: A missing limit, a limit of nothing, and a zero that is thrown away.

gallery:
  Gallery:
    slurm-gallery:
      title: Slurm clusters
      summary: A university, a cluster that labs buy into, and a centre with yearly awards.
    capacity-gallery:
      title: YARN Capacity clusters
      summary: A bank’s data platform, a cloud cluster in weights, and a GPU partition.
    fair-gallery:
      title: YARN Fair clusters
      summary: An online shop by night, and a teaching cluster.
    yunikorn-gallery:
      title: YuniKorn clusters
      summary: Spark tenants waiting their turn, and a GPU platform.

glossary:
  absolute capacity: The part of the whole cluster that a YARN queue is guaranteed. It is the queue’s capacity times that of each queue above it.
  absolute resource: A YARN capacity that is written as an amount in square brackets. It does not grow with the cluster.
  account: A group of Slurm users, such as a lab or a project. It can hold other accounts too.
  ApplicationMaster: The small process that coordinates one YARN job. The job cannot start until there is room for it. Often shortened to AM.
  association: One user in one account, perhaps for one partition. Slurm ranks each association by itself.
  capacity: The slice that a YARN queue can count on, out of what the queue above it has.
  ceiling: The most that a queue can hold, however idle the others are.
  classic: Slurm’s older method. FairShare starts at 1, and halves each time that the usage charged to you covers your share.
  cluster: Many computers that are shared and run as one.
  decay: The steady fading of old usage, so that recent jobs count for more.
  depth-oblivious: A form of Slurm’s classic method that is meant for deep, uneven trees.
  effective max: The most that a queue can really use, once the limits of all the queues above it are counted.
  EffectvUsage: Under Fair Tree, a row’s part of the usage of the account above it. Under classic, the part of the cluster that it is charged for.
  fair share: What a queue is owed under YARN’s Fair Scheduler. It is no limit, as a queue may use what others leave free.
  Fair Tree: Slurm’s usual method. It lines all users up by comparing siblings, from the top of the tree down.
  FairShare: A Slurm user’s score from 0 to 1, which is one part of each job’s priority. Under Fair Tree it is the rank divided by the number of users.
  guarantee: What a queue can count on when every queue is busy.
  half-life: The time in which usage fades to half. Slurm’s setting is PriorityDecayHalfLife.
  headroom: How much more a YuniKorn queue can be given before it, or a queue above it, reaches its max.
  instantaneous share: A queue’s fair share right now, with idle queues left out.
  job: A piece of work that is sent to a cluster, and waits there until it is given room to run.
  leaf: A queue with no queues inside it. Only leaves run jobs.
  LevelFS: A row’s part of the shares divided by its part of the usage, among its siblings. The highest goes first.
  max: The most of each resource that a YuniKorn queue may use. A resource that is left out is not limited there.
  maxAMShare: The part of a leaf’s instantaneous share that ApplicationMasters may hold.
  NormShares: Under Fair Tree, a row’s part of the shares among its siblings. Under classic, its part of the whole cluster.
  NormUsage: A row’s part of all the usage on the cluster. Fair Tree prints it but does not use it.
  parent: The account or queue that a row is in. As a Slurm row’s shares, the word means that it has none of its own.
  partition: A named set of a cluster’s computers, such as those with GPUs.
  preemption: Stopping work that is running, to give its room to a queue that is owed it.
  priority: The number that puts waiting jobs in order. In Slurm it adds up FairShare, time waited, size and more.
  queue: A named place to send jobs, with its own part of the cluster. It can hold other queues.
  rank: A user’s place in Fair Tree’s line, counted down from the number of users. Higher is better.
  RawShares: Slurm’s heading for shares, as an administrator gave them.
  RawUsage: Slurm’s heading for usage. It is usually in seconds of one processor core, with older jobs counting for less.
  root: The top of the tree, which stands for the whole cluster.
  shares: How much a Slurm user or account is entitled to. Only their size next to those of siblings matters.
  siblings: Rows that are directly inside the same account or queue.
  Slurm: The program that decides which jobs run when, on many research clusters.
  sshare: The Slurm command that prints shares, usage and FairShare. Run sshare -alP for all of it.
  steady share: A queue’s fair share if every queue is busy.
  tie: Siblings with the same LevelFS. Tied users all get the same rank.
  unset: Not written at all. A default holds, or there is no limit. It is not the same as 0.
  usage: How much computing a user or account has had, with older jobs counting for less.
  vcore: A virtual processor core, the unit in which YARN and YuniKorn hand out computing power.
  weight: A number that says how much a queue gets next to its siblings. Twice the weight gets twice as much.
  YARN: The part of Apache Hadoop that shares a cluster among jobs.
  YuniKorn: An Apache scheduler that shares a Kubernetes cluster among queues.
