title: Capacity multiplies down the tree

trees:
  company:
    settings: { cluster: "memory=102400,vcores=100" }
    text: |
      yarn.scheduler.capacity.root.queues=research,sales
      yarn.scheduler.capacity.root.research.capacity=40
      yarn.scheduler.capacity.root.research.maximum-capacity=80
      yarn.scheduler.capacity.root.research.queues=maps,models
      yarn.scheduler.capacity.root.research.maps.capacity=50
      yarn.scheduler.capacity.root.research.maps.maximum-capacity=60
      yarn.scheduler.capacity.root.research.models.capacity=50
      yarn.scheduler.capacity.root.sales.capacity=60

stages:
  - id: slices
    title: A cluster, cut in slices
    tree: company
    panes: table
    columns: capacity
    text: |
      [[YARN]] runs [[jobs]] on a Hadoop [[cluster]] of shared computers, and every job is sent to a [[queue]]. Its Capacity Scheduler gives each
      queue a [[capacity]]: a slice that it can count on, however busy the others are.

      The top queue, [[root]], is the whole cluster. {research} has {research.capacity} of it, and cuts that up again for
      the queues inside it. So the {maps.capacity} of {maps} is {maps.capacity} of what {research} has.
    ask: What part of the whole cluster can {maps} count on?
    answer: maps.absolute_capacity * 100
    unit: "%"
    mistakes:
      - is: maps.capacity * 100
        why: That is its part of {research}, which has only {research.capacity} of the cluster.
      - is: maps.capacity * 100 + research.capacity * 100
        why: A slice cannot be larger than what it is cut from. Take {maps.capacity} of {research.capacity}.
      - is: maps.absolute_capacity
        why: That is right as a decimal. Here it is wanted as a percentage.
    wrong: Take {maps.capacity} of {research.capacity}. “Of” means multiply.
    right: |
      {maps.capacity|n} × {research.capacity|n} = {maps.absolute_capacity|n}, or {maps.absolute_capacity}. YARN calls this the
      [[absolute capacity]].
    then: { panes: bare-picture table, columns: capacity absolute_capacity }

  - id: memory
    title: From a part to an amount
    panes: bare-picture table
    columns: capacity absolute_capacity effective_min
    step: guarantee research
    text: |
      Jobs need memory, not percentages. This cluster has {root.effective_min#memory} MB, so {research} is sure of
      {research.absolute_capacity|n} × {root.effective_min#memory} = {research.effective_min#memory} MB.

      That amount is its [[guarantee]]. YARN shows it as [[Effective min]], beside the same part of the processor
      cores, or [[vcores]].
    ask: How much memory is {maps} guaranteed?
    answer: maps.effective_min#memory
    unit: MB
    mistakes:
      - is: maps.capacity * root.effective_min#memory
        why: That is {maps.capacity} of the cluster. It has {maps.capacity} of {research}.
    wrong: Take {maps.capacity} of the {research.effective_min#memory} MB that {research} has.
    right: "{maps.effective_min#memory} MB. Each level takes its cut of the level above."
    then: {}

  - id: ceiling
    title: Room to grow
    panes: table
    columns: capacity max_capacity
    text: |
      While others are idle, a queue may borrow their room, up to its [[ceiling]]. That is set as a [[max]], and it
      multiplies down the tree too, along a chain of its own.

      {research} may grow to {research.max_capacity} of the cluster. {maps} may grow to {maps.max_capacity} of that ceiling.
      Where the max is [[unset]], a queue may grow as far as the one above it.
    ask: What is the most of the cluster that {maps} can ever hold?
    answer: maps.absolute_max_capacity * 100
    unit: "%"
    mistakes:
      - is: maps.max_capacity * research.capacity * 100
        why: That takes it from the guarantee of {research}. A maximum is a part of the ceiling above.
      - is: maps.max_capacity * 100
        why: That is its part of the ceiling of {research}, which is itself only {research.max_capacity}.
    wrong: Take {maps.max_capacity} of {research.max_capacity}.
    right: |
      {maps.max_capacity|n} × {research.max_capacity|n} = {maps.absolute_max_capacity|n}. So {maps} is sure of
      {maps.absolute_capacity}, and can grow to {maps.absolute_max_capacity}, its [[absolute max]]. As an amount, that is its [[effective max]].
    then: { panes: picture table, columns: max_capacity absolute_max_capacity, select: maps }

  - id: dividing
    title: What dividing did
    panes: picture
    select: maps
    text: |
      Hadoop once got this wrong itself. For queues given in amounts of memory, it worked back to the percentages and
      then **divided** them. The fault is known as YARN-8917.
    ask: Which absolute capacity did that show for {maps}? Divide its capacity by that of {research}.
    answer: maps.capacity / research.capacity * 100
    unit: "%"
    mistakes:
      - is: maps.absolute_capacity * 100
        why: That is the true figure, from multiplying. Now make the old mistake.
      - is: research.capacity / maps.capacity * 100
        why: The other way round. {maps.capacity|n} goes on top.
    wrong: Work out {maps.capacity|n} ÷ {research.capacity|n}, and give it as a percentage.
    right: |
      {maps.capacity / research.capacity|%}, which is more than the whole cluster. Its ceiling came out as {maps.max_capacity / research.max_capacity|%}, below its own
      guarantee. A handy test: no queue can have more than the one above it.

  - id: goal
    title: Your turn
    panes: picture table
    columns: capacity absolute_capacity
    text: |
      Queues side by side are [[siblings]]. Their capacities must add up to 100%, or Hadoop refuses the file. So what one gains, another has to give.

      Click a capacity in the table to change it.
    ask: Guarantee {maps} {start:sales.capacity / 2|%} of the cluster, in a file that Hadoop would load.
    goal: maps.absolute_capacity = start:sales.capacity / 2 and loads
    solution: |
      maps.capacity = 75
      models.capacity = 25
    mistakes:
      - try: maps.capacity = 75
        if: not loads
        why: Some siblings do not add up to 100% now. Change the other one too.
    wrong: "{maps} has {maps.capacity} of {research.capacity}, which is {maps.absolute_capacity}."
    right: "{maps.capacity} of {research.capacity} is {maps.absolute_capacity}."

ending: |
  Bring your own `capacity-scheduler.xml`, and click any number to follow its chain up to root.
