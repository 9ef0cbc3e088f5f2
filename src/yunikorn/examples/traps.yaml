apiVersion: v1
kind: ConfigMap
metadata:
  name: yunikorn-configs
  namespace: yunikorn
data:
  queues.yaml: |
    partitions:
      - name: default
        queues:
          - name: root
            submitacl: "*"
            queues:
              - name: frozen # Meant to take no more work.
                resources:
                  max: {memory: 0, vcore: 0}
              - name: web # Meant to stop at 16 cores.
                resources:
                  max: {memory: 64Gi, cpu: 16}
              - name: legacy # Meant to be 200 GB and 50 cores.
                resources:
                  max: {memory: 200000, vcore: 50000}
              - name: spark # Meant to hold four executors of 32Gi.
                resources:
                  max: {memory: 128G, vcore: 32}
              - name: Students # Meant to give each of them 2 cores.
                limits:
                  - users: ["*"]
                    maxresources: {vcore: 2}
