<?xml version="1.0"?>
<configuration>
  <property>
    <name>yarn.scheduler.capacity.root.queues</name>
    <value>etl,analytics</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.etl.capacity</name>
    <value>60</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.etl.max-capacity</name>
    <value>90</value>
  </property>

  <!-- Three equal teams. -->
  <property>
    <name>yarn.scheduler.capacity.root.analytics.capacity</name>
    <value>40</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.analytics.maximum-capacity</name>
    <value>70%</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.analytics.user-limit-factor</name>
    <value>2</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.analytics.queues</name>
    <value>finance,marketing,support</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.analytics.finance.capacity</name>
    <value>33.3</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.analytics.marketing.capacity</name>
    <value>33.3</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.analytics.support.capacity</name>
    <value>33.3</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.analytics.support.state</name>
    <value>PAUSED</value>
  </property>

  <!-- Added for the audit. -->
  <property>
    <name>yarn.scheduler.capacity.root.audit.capacity</name>
    <value>0</value>
  </property>
</configuration>
