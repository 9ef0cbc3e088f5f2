title: Unset is not zero

trees:
  open:
    settings: { cluster: "memory=100G,vcore=100,nvidia.com/gpu=8" }
    text: |
      partitions:
        - name: default
          queues:
            - name: root
              queues:
                - name: research
                  resources:
                    max: {memory: 40G}
                  queues:
                    - name: maps
                      resources:
                        max: {memory: 10G}
                    - name: models
                - name: interns
  running:
    from: open
    edits: "models.allocated = memory: 20G"
  frozen:
    from: open
    edits: "interns.max = nvidia.com/gpu: 0"

stages:
  - id: unset
    title: No limit of its own
    tree: open
    panes: table
    columns: max
    text: |
      [[YuniKorn]] shares a Kubernetes [[cluster]] among [[queues]]. Each may have a [[max]]: the most that it can use. A max that
      nobody wrote is [[unset]], and that says something quite different from 0.

      {models} has no max. It sits inside {research}, which has one.
    ask: How much memory can {models} use?
    choices:
      - say: None
        if: models.effective_max#memory = 0
        why: That would be a max of 0. Unset means that this queue adds no limit of its own.
      - say: As much as {research}
        if: models.effective_max#memory = research.effective_max#memory
      - say: All that the cluster has
        if: models.effective_max#memory = root.effective_max#memory
        why: It has no limit of its own, but those above it still hold.
    right: |
      Its [[effective max]] is the smallest max on the way down from the top, for each resource in turn. Nobody limits the
      other resources, so there it can use the whole cluster.
    then: { columns: max effective_max }

  - id: used
    title: A part of nothing
    tree: running
    columns: max allocated
    text: |
      YuniKorn reports how full a queue is, as its [[used capacity]]: what it uses, headed [[Allocated]], ÷ **its own** max. For {research} it shows {research.abs_used_capacity}.
      {maps} has a max and uses nothing, so there it shows {maps.abs_used_capacity}.

      Work runs in pieces called [[pods]], and all those of {research} are in {models}.
    ask: How full is {models}?
    choices:
      - say: As full as {research}
        if: models.abs_used_capacity = research.abs_used_capacity
        why: That divides by the max of {research}. This figure takes only the queue’s own.
      - say: Empty, like {maps}
        if: models.abs_used_capacity = 0
        why: Then a busy queue would look just like an idle one.
      - say: There is no answer
        if: models.abs_used_capacity is N/A
    right: |
      With no max there is nothing to divide by, so it shows {models.abs_used_capacity}. Telling that from zero was the point of
      YUNIKORN-93.
    then: { columns: max allocated abs_used_capacity }

  - id: zero
    title: A zero that is thrown away
    tree: frozen
    columns: max
    text: |
      To keep {interns} off the cluster’s {root.effective_max#nvidia.com/gpu} GPUs, an administrator gives it a max with one entry.

      ```
      max:
        nvidia.com/gpu: 0
      ```

      But YuniKorn keeps a max only if something in it is above 0.
    ask: How many GPUs can {interns} use?
    answer: interns.effective_max#nvidia.com/gpu
    mistakes:
      - is: "0"
        why: That is what was meant. But nothing in this max is above 0, so it counts as unset.
    wrong: With its own max gone, only the size of the cluster limits it.
    right: All of them. The file loads, and YuniKorn says nothing.
    then: { panes: table findings, columns: max effective_max }

  - id: mend
    title: Make the zero count
    panes: table findings
    columns: max
    text: |
      Beside an amount above 0, a zero is kept, and forbids that resource.

      Click the max of {interns} to change it. Put commas between its entries, as in `vcore: 4, pods: 10`.
    ask: Keep {interns} off the GPUs, but let it have some memory.
    goal: interns.effective_max#nvidia.com/gpu = 0 and interns.effective_max#memory > 0 and loads
    solution: "interns.max = nvidia.com/gpu: 0, memory: 20G"
    mistakes:
      - try: "interns.max = nvidia.com/gpu: 0, memory: 0"
        if: finding(zero-max-ignored)
        why: Every entry is still 0, so the whole max is thrown away.
    wrong: "Its max needs both `nvidia.com/gpu: 0` and an amount such as `memory: 20G`."
    right: |
      Now the zero holds. So there are three things to tell apart: unset, a zero that counts, and a zero that is ignored.
      sharetree never shows them alike.

ending: |
  Bring your own `queues.yaml`, and see which of its limits really hold.
