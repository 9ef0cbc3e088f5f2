partitions:
  - name: default
    placementrules:
      # A pod that names a queue goes there. Any other gets a queue for its namespace.
      - name: provided
      - name: tag
        value: namespace
        create: true
        parent:
          name: fixed
          value: root.namespaces
    queues:
      - name: root
        submitacl: "*"
        queues:
          - name: analytics
            resources:
              guaranteed: {memory: 256Gi, vcore: 64}
              max: {memory: 512Gi, vcore: 128}
            queues:
              - name: etl
                resources:
                  guaranteed: {memory: 192Gi, vcore: 48}
              - name: reports
                resources:
                  guaranteed: {memory: 64Gi, vcore: 16}
                  max: {memory: 128Gi}
          - name: research
            resources:
              guaranteed: {memory: 128Gi, vcore: 32}
              max: {memory: 384Gi, vcore: 96}
            queues:
              - name: training
                resources:
                  guaranteed: {memory: 96Gi, vcore: 24}
              - name: notebooks
                resources:
                  max: {vcore: 24}
                limits:
                  - limit: nobody takes it all
                    users: ["*"]
                    maxresources: {memory: 16Gi, vcore: 4}
                    maxapplications: 2
          - name: namespaces
            parent: true
            resources:
              max: {memory: 128Gi, vcore: 32}
            childtemplate:
              maxapplications: 10
              resources:
                max: {memory: 32Gi, vcore: 8}
