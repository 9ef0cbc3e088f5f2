title: YARN Capacity clusters

trees:
  bank:
    settings: { cluster: "memory=4194304,vcores=1024" }
    text: |
      yarn.scheduler.capacity.root.queues=production,analysts,default
      yarn.scheduler.capacity.root.production.capacity=65
      yarn.scheduler.capacity.root.production.queues=ingest,risk,billing
      yarn.scheduler.capacity.root.production.ingest.capacity=25
      yarn.scheduler.capacity.root.production.ingest.maximum-capacity=40
      yarn.scheduler.capacity.root.production.risk.capacity=55
      yarn.scheduler.capacity.root.production.risk.user-limit-factor=2
      yarn.scheduler.capacity.root.production.billing.capacity=20
      yarn.scheduler.capacity.root.analysts.capacity=30
      yarn.scheduler.capacity.root.analysts.maximum-capacity=50
      yarn.scheduler.capacity.root.analysts.queues=sql,notebooks
      yarn.scheduler.capacity.root.analysts.sql.capacity=70
      yarn.scheduler.capacity.root.analysts.sql.minimum-user-limit-percent=20
      yarn.scheduler.capacity.root.analysts.notebooks.capacity=30
      yarn.scheduler.capacity.root.analysts.notebooks.maximum-capacity=50
      yarn.scheduler.capacity.root.default.capacity=5
      yarn.scheduler.capacity.root.default.maximum-capacity=10
  cloud:
    settings: { cluster: "memory=786432,vcores=192" }
    text: |
      yarn.scheduler.capacity.root.queues=pipelines,teams,default
      yarn.scheduler.capacity.root.pipelines.capacity=6w
      yarn.scheduler.capacity.root.pipelines.queues=hourly,backfill
      yarn.scheduler.capacity.root.pipelines.hourly.capacity=4w
      yarn.scheduler.capacity.root.pipelines.backfill.capacity=1w
      yarn.scheduler.capacity.root.pipelines.backfill.maximum-capacity=50
      yarn.scheduler.capacity.root.teams.capacity=3w
      yarn.scheduler.capacity.root.teams.queues=search,ads,growth
      yarn.scheduler.capacity.root.teams.search.capacity=2w
      yarn.scheduler.capacity.root.teams.ads.capacity=2w
      yarn.scheduler.capacity.root.teams.growth.capacity=1w
      yarn.scheduler.capacity.root.default.capacity=1w
  gpus:
    settings: { cluster: "memory=1048576,vcores=256", partition: gpu }
    text: |
      yarn.scheduler.capacity.root.queues=training,serving,etl
      yarn.scheduler.capacity.root.accessible-node-labels.gpu.capacity=100
      yarn.scheduler.capacity.root.training.capacity=20
      yarn.scheduler.capacity.root.training.accessible-node-labels=gpu
      yarn.scheduler.capacity.root.training.accessible-node-labels.gpu.capacity=75
      yarn.scheduler.capacity.root.serving.capacity=20
      yarn.scheduler.capacity.root.serving.accessible-node-labels=gpu
      yarn.scheduler.capacity.root.serving.accessible-node-labels.gpu.capacity=25
      yarn.scheduler.capacity.root.serving.accessible-node-labels.gpu.maximum-capacity=50
      yarn.scheduler.capacity.root.etl.capacity=60
  ordinary:
    from: gpus
    settings: { partition: "" }

stages:
  - id: bank
    title: A bank’s data platform
    tree: bank
    panes: picture steps table
    columns: capacity max_capacity absolute_capacity absolute_max_capacity
    text: |
      {production} may take the whole cluster, while {analysts} is held to {analysts.absolute_max_capacity}.

      {notebooks} has a [capacity] of {notebooks.capacity}, but that is only {notebooks.absolute_capacity} of the cluster. Its
      [ceiling] is {notebooks.absolute_max_capacity}.

  - id: cloud
    title: A cloud cluster in weights
    tree: cloud
    text: |
      Machines and teams come and go, so everything is a [weight]. Nothing has to add up.

      {growth} and {backfill} both have {growth.capacity}. One is guaranteed {growth.absolute_capacity} and the other
      {backfill.absolute_capacity}, because a weight counts only among [siblings].

  - id: gpus
    title: A GPU partition
    tree: gpus
    panes: picture table findings
    text: |
      The machines with GPUs carry a label, which makes them a [partition] with capacities of its own.

      {training} has {training.absolute_capacity} of them, and {ordinary:training.absolute_capacity} of the ordinary machines.

ending: See how your own file divides the cluster.
