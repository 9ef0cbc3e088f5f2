title: Why maxAMShare belongs on leaves

trees:
  nested:
    settings: { cluster: "memory=12000,vcores=12" }
    text: |
      <allocations>
        <queue name="default"/>
        <queue name="research">
          <weight>2</weight>
          <queue name="maps"/>
          <queue name="models"/>
        </queue>
      </allocations>
  misplaced:
    settings: { cluster: "memory=12000,vcores=12" }
    text: |
      <allocations>
        <queue name="default"/>
        <queue name="research">
          <weight>2</weight>
          <maxAMShare>0.8</maxAMShare>
          <queue name="maps"/>
          <queue name="models"/>
        </queue>
      </allocations>

stages:
  - id: masters
    title: Room to start a job
    tree: nested
    panes: table
    columns: instantaneous_fair_share max_am_share
    text: |
      A queue can hold other queues, and pours its own share into them. Jobs run only in those at the tips, the [[leaves|leaf]].

      Each job starts with a coordinator, its [[ApplicationMaster]]. If those filled a queue, no work could run. So
      [[maxAMShare]] holds them to a part of the leaf’s [instantaneous share]. Past that, new jobs wait.
    ask: How much memory may the coordinators in {maps} hold?
    answer: maps.am_limit#memory
    unit: MB
    mistakes:
      - is: maps.max_am_share * root.instantaneous_fair_share#memory
        why: That is {maps.max_am_share|n} of the cluster. It is a part of this leaf’s own share.
    wrong: Take {maps.max_am_share|n} of the {maps.instantaneous_fair_share#memory} MB that {maps} has.
    right: "{maps.am_limit#memory} MB. This is the [[AM limit]], and it shrinks whenever the leaf’s share does."
    then: { columns: instantaneous_fair_share max_am_share am_limit }

  - id: more-room
    title: Let more jobs start
    columns: max_am_share am_limit
    text: |
      {maps} runs many small jobs, and they wait although the cluster is half empty.

      Click a number in the table to change it.
    ask: Give the coordinators in {maps} more room, and leave {models} as it is.
    goal: maps.am_limit > start:maps.am_limit and loads
    solution: maps.max_am_share = 0.8
    mistakes:
      - try: models.max_am_share = 0.1
        if: models.max_am_share != start:models.max_am_share
        why: Each leaf has a limit of its own. What {models} gives up does not go to {maps}.
    wrong: "Raise the maxAMShare of {maps} itself above {start:maps.max_am_share|n}, to at most 1."
    right: They may now hold {maps.am_limit#memory} MB. That leaves less for the work itself, so do not go all the way.

  - id: leaves
    title: It belongs on a leaf
    tree: misplaced
    panes: picture
    text: |
      Jobs keep waiting in {maps} and {models}. To raise the limit for both at once, an administrator writes this.

      ```
      <queue name="research">
        <maxAMShare>0.8</maxAMShare>
        …
      </queue>
      ```
    ask: What happens?
    choices:
      - say: Both leaves inherit it
        if: loads and maps.max_am_share > nested:maps.max_am_share
        why: Shares pass down the tree, but this setting never does. And {research} runs no jobs of its own.
      - say: Hadoop refuses the file
        if: finding(am-share-on-parent)
    right: |
      Older releases ignored it without a word, and the leaves stayed at {nested:maps.max_am_share|n}. Today YARN’s
      server, the [[ResourceManager]], will not load it (YARN-10528). Try the button that moves it to the leaves. A leaf that is made on
      demand, by a [[placement rule]], gets the file’s default.
    then: { panes: table findings, columns: max_am_share am_limit }

ending: |
  Bring your own `fair-scheduler.xml`, and see how much room each leaf has for starting jobs.
