# A lesson takes as known the terms of the one that it builds on. tests/lessons/ checks that, and the minutes.
lessons:
  Slurm:
    fair-tree:
      title: Fair Tree from nothing
      summary: Two users, then accounts, then ranks. All you need to work it out on paper.
      minutes: 3
    practice:
      title: Fair Tree on paper
      summary: Two new clusters to work through yourself, with every sum checked.
      minutes: 2
      builds-on: fair-tree
    ran-nothing:
      title: “I ran nothing, so why am I low?”
      summary: How your account sets your best place, and what would change it.
      minutes: 2
      builds-on: fair-tree
    ties:
      title: Ties and “parent”
      summary: Who shares a rank, and how a whole account gets one score.
      minutes: 2
      builds-on: fair-tree
    departures:
      title: Where Slurm leaves its manual
      summary: Tied accounts, empty accounts, the last digit, and no shares at all.
      minutes: 3
      builds-on: ties
    sshare:
      title: Reading your own sshare
      summary: What the rows of one account tell you about the whole cluster.
      minutes: 3
      builds-on: fair-tree
    decay:
      title: Decay, recovery, and what 0.5 means
      summary: When you get your place back, and how the classic method differs.
      minutes: 3
      builds-on: fair-tree
  YARN and YuniKorn:
    capacity:
      title: Capacity multiplies down the tree
      summary: A slice of a slice, and what went wrong when Hadoop divided.
      minutes: 3
    notations:
      title: Percent, weight and absolute
      summary: Three ways to write a capacity, and two ways to write nothing.
      minutes: 3
      builds-on: capacity
    water:
      title: Fair shares as rising water
      summary: Weights, lids and floors, and what happens when a queue is idle.
      minutes: 2
      builds-on: capacity
    masters:
      title: Why maxAMShare belongs on leaves
      summary: Why jobs wait on a half-empty cluster, and where the setting goes.
      minutes: 2
      builds-on: water
    unset:
      title: Unset is not zero
      summary: A missing limit, a limit of nothing, and a zero that is thrown away.
      minutes: 3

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

# One term to a line, with the headings that stand for it after bars. js/lesson-glossary.js reads these lines too.
glossary:
  absolute capacity | Abs. capacity: The part of the whole cluster that a YARN queue is guaranteed. It is the queue’s capacity times that of each queue above it.
  absolute max | Abs. max: The part of the whole cluster that a YARN queue can grow to.
  absolute resource: A YARN capacity that is written as an amount in square brackets. It does not grow with the cluster.
  ACCEPTED: The state of a YARN job that has been let into a queue, and waits for its ApplicationMaster to start.
  account: A group of Slurm users, such as a lab or a project. It can hold other accounts too.
  ACL: An access control list, which names the users and groups that may send jobs to a queue or manage it.
  activity: Whether a queue is busy, with a job running in it, or idle.
  allocated: What the running pods of a YuniKorn queue have been given.
  allowPreemptionFrom: Whether other queues may take a queue’s containers.
  AM limit: How much the ApplicationMasters in a leaf may hold together. Past it, new jobs wait.
  ApplicationMaster: The small process that coordinates one YARN job. The job cannot start until there is room for it. Often shortened to AM.
  association: One user in one account, perhaps for one partition. Slurm ranks each association by itself.
  capacity: The slice that a YARN queue can count on, out of what the queue above it has.
  ceiling | up to: The most that a queue can hold, however idle the others are.
  classic: Slurm’s older method. FairShare starts at 1, and halves each time that the usage charged to you covers your share.
  cluster: Many computers that are shared and run as one.
  ConfigMap: The Kubernetes object in which YuniKorn’s queues.yaml is kept.
  container: The memory and cores on one computer that YARN gives to one task of a job.
  dampening factor: A setting of the classic method that makes FairShare fall more slowly. At 2, it takes twice the usage to halve it.
  decay: The steady fading of old usage, so that recent jobs count for more.
  depth-oblivious: A form of Slurm’s classic method that is meant for deep, uneven trees.
  drf: Dominant resource fairness. Queues are compared by whichever resource they use the largest part of, not by memory alone.
  effective max: The most that a queue can really use, once the limits of all the queues above it are counted.
  Effective min: A YARN queue’s guarantee, as an amount of memory and cores.
  EffectvUsage: Under Fair Tree, a row’s part of the usage of the account above it. Under classic, the part of the cluster that it is charged for.
  fair max: What a YuniKorn queue’s usage is measured against where it has no guarantee. It is the nearest max on the way up.
  fair share: What a queue is owed under YARN’s Fair Scheduler. It is no limit, as a queue may use what others leave free.
  Fair Tree: Slurm’s usual method. It lines all users up by comparing siblings, from the top of the tree down.
  FairShare: A Slurm user’s score from 0 to 1, which is one part of each job’s priority. Under Fair Tree it is the rank divided by the number of users.
  fairSharePreemptionThreshold: The part of its instantaneous share below which a queue counts as starved.
  fairSharePreemptionTimeout: How many seconds a starved queue waits before it takes containers from others.
  guarantee | Guaranteed: What a queue can count on when every queue is busy.
  half-life: The time in which usage fades to half. Slurm’s setting is PriorityDecayHalfLife.
  headroom: How much more a YuniKorn queue can be given before it, or a queue above it, reaches its max.
  instantaneous share | Now: A queue’s fair share right now, with idle queues left out.
  job: A piece of work that is sent to a cluster, and waits there until it is given room to run.
  label: A name given to some of a YARN cluster’s computers. They form a partition, with capacities of its own.
  leaf: A queue with no queues inside it. Only leaves run jobs.
  leaf’s turn | Turn: When a YuniKorn leaf with waiting pods is offered free resources. 1 is first.
  legacy mode: The Capacity Scheduler’s default, in which siblings must all write their capacity the same way. The setting is legacy-queue-mode.
  LevelFS: A row’s part of the shares divided by its part of the usage, among its siblings. The highest goes first.
  max: The most that a queue may use, as set on the queue itself. In YuniKorn, a resource that is left out is not limited there.
  Max apps | Max applications: How many jobs a queue may hold. YARN counts those that wait too, and YuniKorn only those that run.
  Max apps per user | User’s applications: How many of a queue’s jobs may be one user’s.
  maxAMShare: The part of a leaf’s instantaneous share that ApplicationMasters may hold.
  maxChildResources: The cap of each queue that a placement rule creates inside this one.
  maxContainerAllocation: The largest single container that a job in a queue may ask for.
  maxResources: A cap on a Fair Scheduler queue. It never gets or uses more.
  maxRunningApps: How many jobs may run at once in a Fair Scheduler queue and all below it.
  minResources: A floor under a busy queue’s fair share. It is not added on top of what its weight gives.
  minSharePreemptionTimeout: How many seconds a queue waits below its minResources before it takes containers from others.
  NormShares: Under Fair Tree, a row’s part of the shares among its siblings. Under classic, its part of the whole cluster.
  NormUsage: A row’s part of all the usage on the cluster. Fair Tree prints it but does not use it.
  parent: The account or queue that a row is in. As a Slurm row’s shares, the word means that it has none of its own.
  partition: A named set of a cluster’s computers, such as those with GPUs.
  pending: What the waiting pods of a YuniKorn queue ask for.
  placement rule: A rule that picks the queue for a job, for instance by its user’s name. It may create that queue.
  pod: The smallest piece of work that Kubernetes runs. A job is made of one or more.
  preemption: Stopping work that is running, to give its room to a queue that is owed it.
  priority: The number that puts waiting work in order, highest first. In Slurm it adds up FairShare, time waited, size and more.
  QOS: Quality of service. A named class of Slurm jobs, with its own limits and its own part in their priority.
  queue: A named place to send jobs, with its own part of the cluster. It can hold other queues.
  queue’s origin | Exists: Whether a queue comes from the file, from a placement rule or from Hadoop itself, or is never created.
  queue’s place | Place: Where a YuniKorn queue stands among those of its siblings that have pods waiting.
  queue state | State: Running or stopped. A stopped queue takes no new jobs, but keeps its share.
  rank: A user’s place in Fair Tree’s line, counted down from the number of users. Higher is better.
  RawShares: Slurm’s heading for shares, as an administrator gave them.
  RawUsage: Slurm’s heading for usage. It is usually in seconds of one processor core, with older jobs counting for less.
  refresh: Making a running ResourceManager read its queues again, without a restart.
  ResourceManager: The YARN server that runs the scheduler and hands out containers.
  root: The top of the tree, which stands for the whole cluster.
  sacctmgr: The command with which an administrator changes Slurm’s accounts, users and shares.
  schedulingPolicy: How a Fair Scheduler queue divides its share. It is fair (by memory), drf, or fifo (oldest job first).
  shares: How much someone is entitled to. In Slurm an administrator gives them, and only their size next to those of siblings matters. A queue’s share is its part of the cluster.
  siblings: Rows that are directly inside the same account or queue.
  Slurm: The program that decides which jobs run when, on many research clusters.
  slurmctld: Slurm’s central server, which works out FairShare every few minutes and starts jobs.
  sprio: The Slurm command that prints the parts of each waiting job’s priority.
  sshare: The Slurm command that prints shares, usage and FairShare. Run sshare -alP for all of it.
  steady share | Steady: A queue’s fair share if every queue is busy.
  template: The settings that a queue hands to each queue that is created inside it on demand.
  tie: A draw between siblings. Under Fair Tree they have the same LevelFS, and tied users all get the same rank.
  unset: Not written at all. A default holds, or there is no limit. It is not the same as 0.
  usage: How much computing someone has had. Slurm adds it up over time, with older jobs counting for less. For a queue, it is what it holds now.
  usage ratio: How much of its guarantee a YuniKorn queue is using. Among siblings of equal priority, the lowest goes first.
  used capacity | Used: What a YuniKorn queue is using, as a part of its own max. Without a max there is none.
  User AM limit: How much the ApplicationMasters of one user may hold in a queue.
  user limit | User’s max: The most that one user can hold in a queue, even on an idle cluster.
  userMaxAppsDefault: How many jobs one user may run at once under the Fair Scheduler, unless that user has a limit of their own.
  vcore: A virtual processor core, the unit in which YARN and YuniKorn hand out computing power.
  weight: A number that says how much one thing counts next to others. A queue with twice the weight of its sibling gets twice as much.
  YARN: The part of Apache Hadoop that shares a cluster among jobs.
  YuniKorn: An Apache scheduler that shares a Kubernetes cluster among queues.
