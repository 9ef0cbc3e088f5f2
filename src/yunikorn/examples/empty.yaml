partitions:
  - name: default
    queues:
      - name: root
        submitacl: "*"
