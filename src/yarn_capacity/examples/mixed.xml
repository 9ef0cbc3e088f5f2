<?xml version="1.0"?>
<configuration>
  <property>
    <name>yarn.scheduler.capacity.legacy-queue-mode.enabled</name>
    <value>false</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.resource-calculator</name>
    <value>org.apache.hadoop.yarn.util.resource.DominantResourceCalculator</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.queues</name>
    <value>services,warehouse,adhoc,users</value>
  </property>

  <!-- Served first, however large the cluster is. -->
  <property>
    <name>yarn.scheduler.capacity.root.services.capacity</name>
    <value>[memory=20480,vcores=20]</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.services.maximum-capacity</name>
    <value>[memory=30720,vcores=30]</value>
  </property>

  <!-- Half of what that leaves. -->
  <property>
    <name>yarn.scheduler.capacity.root.warehouse.capacity</name>
    <value>50</value>
  </property>

  <!-- The rest goes three to one. -->
  <property>
    <name>yarn.scheduler.capacity.root.adhoc.capacity</name>
    <value>3w</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.adhoc.user-limit-factor</name>
    <value>2</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.users.capacity</name>
    <value>1w</value>
  </property>

  <!-- Each user gets a queue with their first job. -->
  <property>
    <name>yarn.scheduler.capacity.root.users.auto-queue-creation-v2.enabled</name>
    <value>true</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.users.auto-queue-creation-v2.leaf-template.maximum-applications</name>
    <value>20</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.queue-mappings</name>
    <value>u:%user:root.users.%user</value>
  </property>
</configuration>
