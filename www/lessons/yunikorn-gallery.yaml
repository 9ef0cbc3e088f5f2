title: YuniKorn clusters

trees:
  tenants:
    settings: { cluster: "memory=1000G,vcore=250" }
    text: |
      partitions:
        - name: default
          queues:
            - name: root
              queues:
                - name: payments
                  resources:
                    guaranteed: {memory: 400G, vcore: 100}
                    max: {memory: 800G, vcore: 200}
                - name: search
                  resources:
                    guaranteed: {memory: 200G, vcore: 50}
                    max: {memory: 500G, vcore: 120}
                - name: sandbox
                  resources:
                    guaranteed: {memory: 40G, vcore: 10}
                    max: {memory: 100G, vcore: 25}
    edits: |
      payments.allocated = memory: 300G, vcore: 60
      payments.pending = memory: 80G, vcore: 20
      search.allocated = memory: 240G, vcore: 50
      search.pending = memory: 100G, vcore: 25
      sandbox.allocated = memory: 36G, vcore: 8
      sandbox.pending = memory: 8G, vcore: 2
  gpus:
    settings: { cluster: "memory=2000G,vcore=512,nvidia.com/gpu=32" }
    text: |
      partitions:
        - name: default
          queues:
            - name: root
              queues:
                - name: learning
                  resources:
                    max: {nvidia.com/gpu: 24}
                  queues:
                    - name: training
                      resources:
                        max: {nvidia.com/gpu: 20}
                    - name: notebooks
                      resources:
                        max: {nvidia.com/gpu: 8}
                - name: serving
                  resources:
                    guaranteed: {nvidia.com/gpu: 8}
                - name: builds
                  resources:
                    max: {memory: 200G, nvidia.com/gpu: 0}
    edits: |
      training.allocated = nvidia.com/gpu: 20
      notebooks.allocated = nvidia.com/gpu: 2

stages:
  - id: tenants
    title: Spark tenants waiting their turn
    tree: tenants
    panes: picture steps table
    columns: guaranteed allocated turn
    text: |
      All three have work waiting. {payments} is using the most, and still has turn {payments.turn}.

      What counts is how much of its [guarantee] a queue is using: {payments.usage_ratio|%} for {payments}, against
      {sandbox.usage_ratio|%} for {sandbox} and {search.usage_ratio|%} for {search}.

  - id: gpus
    title: A GPU platform
    tree: gpus
    columns: max allocated headroom
    text: |
      The limits inside {learning} add up to more than its own, which is allowed.

      So {notebooks} has a [max] of {notebooks.max#nvidia.com/gpu} GPUs and uses {notebooks.allocated#nvidia.com/gpu}, yet its
      [headroom] is only {notebooks.headroom#nvidia.com/gpu}. {training} has taken the rest.

ending: See which of your own limits hold.
