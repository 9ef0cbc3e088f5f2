title: Fair shares as rising water

trees:
  weights:
    settings: { cluster: "memory=12000,vcores=12" }
    text: |
      <allocations>
        <queue name="default"><weight>1</weight></queue>
        <queue name="etl"><weight>2</weight></queue>
        <queue name="models"><weight>3</weight></queue>
      </allocations>
  capped:
    from: weights
    edits: models.max_resources = 3000 mb, 12 vcores
  floored:
    from: weights
    edits: default.min_resources = 1500 mb, 0 vcores

stages:
  - id: weights
    title: Tanks of different widths
    tree: weights
    panes: bare-picture
    step: first
    text: |
      [YARN] has a second way to divide a [cluster], the Fair Scheduler. Picture each [queue] as a tank, and its [[weight]]
      as the tank’s width. Pour in all {root.steady_fair_share#memory} MB of the cluster’s memory.

      The water stands level in all of them, so a tank twice as wide holds twice as much. What a queue holds is its
      [[fair share]]. {default} has a weight of {default.weight}, {etl} has {etl.weight} and {models} has {models.weight}.
    ask: How much memory does {etl} get?
    answer: etl.steady_fair_share#memory
    unit: MB
    mistakes:
      - is: default.steady_fair_share#memory
        why: That is how high the water stands, which is what a weight of 1 holds. {etl} is wider.
    wrong: The weights add up to {default.weight + etl.weight + models.weight}, and {etl} has {etl.weight} of them.
    right: |
      The water stops at {default.steady_fair_share#memory} MB for each unit of weight, so {etl} holds
      {etl.steady_fair_share#memory} MB. Press Replay to watch it rise.
    then: { panes: bare-picture bare-steps }

  - id: cap
    title: A lid
    tree: capped
    panes: bare-picture
    step: first
    text: |
      [[maxResources]] puts a lid on a tank. Now {models} can hold no more than {models.max_resources#memory} MB.

      Once it is full, the water keeps rising in the other two until it is all poured.
    ask: How much does {etl} get now?
    answer: etl.steady_fair_share#memory
    unit: MB
    mistakes:
      - is: weights:etl.steady_fair_share#memory
        why: That was without the lid. What {models} cannot hold has to go somewhere.
      - is: root.steady_fair_share#memory / 2 - models.max_resources#memory / 2
        why: The rest is not split evenly. {etl} is still wider than {default}.
    wrong: Take away what {models} holds. Divide the rest between the other two, by weight.
    right: |
      {root.steady_fair_share#memory - models.steady_fair_share#memory} MB are left, and are split {etl.weight} to {default.weight}.
      {etl} gets {etl.steady_fair_share#memory} MB.
    then: { panes: bare-picture bare-steps }

  - id: floor
    title: A floor
    tree: floored
    panes: bare-picture
    step: first
    text: |
      [[minResources]] is water that a tank starts with. It gets no more until the level in the others has caught up.

      The lid is off again. By weight alone, {default} would get {weights:default.steady_fair_share#memory} MB. Now it has a
      minimum of {default.min_resources#memory} MB as well.
    ask: What does the minimum do to its share?
    choices:
      - say: Nothing
        if: default.steady_fair_share = weights:default.steady_fair_share
      - say: It lowers the share to the minimum
        if: default.steady_fair_share = default.min_resources
        why: It is a floor, not a lid. The water may rise above it.
      - say: It is added on top
        if: default.steady_fair_share > weights:default.steady_fair_share
        why: Many expect so. But the water rises past that mark anyway, and then stands level.
    right: Still {default.steady_fair_share#memory} MB. A minimum matters only when the water would stop below it.
    then: { panes: bare-picture bare-steps }

  - id: idle
    title: Idle tanks are shut off
    tree: weights
    panes: picture table
    columns: weight activity instantaneous_fraction
    text: |
      So far every queue was busy, which gives the [[steady share]]. But the scheduler pours only into queues that are running
      something. That gives the [[instantaneous share]], headed Now, which is the one that it acts on.

      Click a queue’s [[activity]] in the table to make it idle.
    ask: Without touching a weight, double the share of {etl}.
    goal: etl.instantaneous_fair_share = start:etl.instantaneous_fair_share * 2
    solution: models.activity = idle
    mistakes:
      - try: etl.weight = 8
        if: etl.weight != start:etl.weight or default.weight != start:default.weight or models.weight != start:models.weight
        why: That changes a weight. Start again, and shut off a tank.
    wrong: |
      {etl} has {etl.instantaneous_fair_share#memory} MB, and needs {start:etl.instantaneous_fair_share#memory * 2}. Try another
      choice of idle queues.
    right: It has {etl.instantaneous_fair_share#memory} MB until {models} wakes up.

ending: |
  Bring your own `fair-scheduler.xml`. Make queues idle or busy, and see who gets the water.
