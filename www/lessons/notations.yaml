title: Percent, weight and absolute

trees:
  percent:
    settings: { cluster: "memory=102400,vcores=100" }
    text: |
      yarn.scheduler.capacity.root.queues=etl,reports,lab
      yarn.scheduler.capacity.root.etl.capacity=60
      yarn.scheduler.capacity.root.reports.capacity=40
      yarn.scheduler.capacity.root.lab.capacity=25
  weights:
    settings: { cluster: "memory=102400,vcores=100" }
    text: |
      yarn.scheduler.capacity.root.queues=etl,reports,lab
      yarn.scheduler.capacity.root.etl.capacity=6w
      yarn.scheduler.capacity.root.reports.capacity=4w
      yarn.scheduler.capacity.root.lab.capacity=10w
  amounts:
    settings: { cluster: "memory=102400,vcores=100" }
    text: |
      yarn.scheduler.capacity.root.queues=etl,reports
      yarn.scheduler.capacity.root.etl.capacity=[memory=61440]
      yarn.scheduler.capacity.root.reports.capacity=[memory=40960]
  doubled:
    from: amounts
    settings: { cluster: "memory=204800,vcores=200" }
  zeros:
    settings: { cluster: "memory=102400,vcores=100" }
    text: |
      yarn.scheduler.capacity.root.queues=etl,spare
      yarn.scheduler.capacity.root.etl.capacity=[memory=102400]
      yarn.scheduler.capacity.root.spare.capacity=[memory=0]
      yarn.scheduler.capacity.root.spare.maximum-capacity=50
  percent-zero:
    settings: { cluster: "memory=102400,vcores=100" }
    text: |
      yarn.scheduler.capacity.root.queues=etl,spare
      yarn.scheduler.capacity.root.etl.capacity=100
      yarn.scheduler.capacity.root.spare.capacity=0
      yarn.scheduler.capacity.root.spare.maximum-capacity=50
  mixed:
    settings: { cluster: "memory=102400,vcores=100" }
    text: |
      yarn.scheduler.capacity.root.queues=etl,spare
      yarn.scheduler.capacity.root.etl.capacity=[memory=102400]
      yarn.scheduler.capacity.root.spare.capacity=10

stages:
  - id: percent
    title: Percentages must add up
    tree: percent
    panes: table findings
    columns: capacity
    text: |
      There are three ways to write the [capacity] of a [queue] in [YARN]. The oldest is a percentage, and those of
      [siblings] must make 100%.

      Someone has just added {lab} with {lab.capacity}, and changed nothing else. Hadoop will not have it.
    ask: Make room for {lab}. Click the other capacities to change them.
    goal: loads
    solution: |
      etl.capacity = 45
      reports.capacity = 30
    mistakes:
      - try: lab.capacity = 0
        if: lab.capacity != start:lab.capacity
        why: "{lab} was promised {start:lab.capacity}. The room has to come from the others."
    wrong: The three add up to {etl.capacity + reports.capacity + lab.capacity|%} now.
    right: It loads. That is the cost of percentages. Each new queue means editing its siblings.

  - id: weight
    title: Weights add up by themselves
    tree: weights
    panes: table
    columns: capacity
    text: |
      A number with a `w` is a [[weight]]. Weights can add up to anything. Each queue gets its weight ÷ the total of
      the weights at its level, so a newcomer shrinks the others with no further edit.
    ask: What part of the cluster does {etl} get?
    answer: etl.absolute_capacity * 100
    unit: "%"
    mistakes:
      - is: percent:etl.capacity * 100
        why: That was before {lab} came. Its weight is part of the total too.
    wrong: Add up the three weights, and divide that of {etl} by the total.
    right: "{etl.absolute_capacity}. Only the proportions matter: double every weight, and nothing moves."
    then: { panes: picture table, columns: capacity absolute_capacity }

  - id: absolute
    title: Amounts stay put
    tree: amounts
    panes: picture table
    columns: capacity absolute_capacity effective_min
    text: |
      The third way names an amount, in square brackets. This is an [[absolute resource]]. Do not confuse it with
      [absolute capacity], which every queue has.

      {etl} asks for {etl.effective_min#memory} MB, which happens to be {etl.absolute_capacity} of today’s cluster.
    ask: The cluster doubles in size. What happens to the [guarantee] of {etl}?
    choices:
      - say: It doubles too
        if: doubled:etl.effective_min > etl.effective_min
        why: A percentage or a weight would. But this queue asked for an amount.
      - say: It stays the same
        if: doubled:etl.effective_min = etl.effective_min
    right: |
      Still {doubled:etl.effective_min#memory} MB, which is now {doubled:etl.absolute_capacity}. The new half is promised to
      nobody. On a cluster that is too small, all the amounts are scaled down to fit.
    then: { tree: doubled }

  - id: zero
    title: Two ways to write nothing
    tree: zeros
    panes: table
    columns: capacity max_capacity
    text: |
      The way that a capacity is written decides how the queue’s other settings are read. For one, a maximum given as a
      percentage **does nothing** on a queue that is written in amounts.

      {spare} has no guarantee, and its maximum is written as `50`. With a capacity of `0`, its [ceiling] would be
      {percent-zero:spare.absolute_max_capacity}. But its capacity is `[memory=0]`.
    ask: How far can {spare} grow?
    choices:
      - say: To the whole cluster. It is written in amounts
        if: spare.absolute_max_capacity = 1
      - say: To {percent-zero:spare.absolute_max_capacity}. Zero is zero, however it is written
        if: spare.absolute_max_capacity = percent-zero:spare.absolute_max_capacity
        why: The size is the same, but the brackets still say which way the queue is written.
    right: |
      **The brackets decide, not the number.** Hadoop once went by the number. It took `[memory=0]` for a percentage, and
      refused it beside other amounts, until YARN-10364.
    then: { panes: table findings, columns: capacity max_capacity absolute_max_capacity }

  - id: mixing
    title: One way for each family
    tree: mixed
    panes: table findings
    columns: capacity effective_min
    text: |
      Siblings must all be written the same way, unless the file turns off `legacy-queue-mode`. This one was converted to
      amounts, but {spare} was forgotten.
    ask: Give {spare} no guarantee, written as an amount like its sibling’s.
    goal: spare.capacity is [memory=0] or spare.capacity is [memory=0,vcores=0]
    solution: spare.capacity = [memory=0]
    mistakes:
      - try: spare.capacity = 0
        if: spare.capacity is 0%
        why: That is still a percentage. Hadoop lets it pass, but reads its other settings the percentage way.
    wrong: Use square brackets, with `memory=` and a zero inside.
    right: It loads. Mind the warning, though. A queue with no guarantee needs a limit on jobs of its own.

ending: |
  Bring your own `capacity-scheduler.xml`. sharetree can convert it from one way to another, and shows any rounding.
