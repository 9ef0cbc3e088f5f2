replicaCount: 1
yunikornDefaults:
  queues.yaml: |
    partitions:
      - name: default
        nodesortpolicy: binpacking
        queues:
          - name: root
            submitACL: "*"
            queues:
              - name: media
                resources:
                  guaranteed: {memory: 64Gi, vcore: 16}
                  max: {memory: 200G, vcore: 64}
                queues:
                  - name: encode
                    resources:
                      guaranteed: {memory: 48Gi, vcore: 12}
                      max: {memory: 200Gi}
                  - name: thumbnails
                    resources:
                      guaranteed: {memory: 1.5Gi, vcore: 6}
              - name: ci
                maxapplications: 20
                queues:
                  - name: builds
                    maxapplications: 15
                  - name: nightly
