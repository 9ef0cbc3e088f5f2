package sharetree;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.hadoop.yarn.LocalConfigurationProvider;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.ResourceLimits;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.AbstractLeafQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CSQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.QueueCapacities;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.QueuePath;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.SchedulingMode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.UsersManager;
import org.apache.hadoop.yarn.util.resource.Resources;

/**
 * Starts the CapacityScheduler on a request's {@code config} and registers its {@code cluster}. It
 * then creates the queues whose paths are in {@code create}, and reports {@code values} by partition
 * and queue. With a {@code refresh}, it goes on to apply that file to the running scheduler.
 */
final class CapacityOracle implements Oracle {
  private static final String FILE = "capacity-scheduler.xml";
  private static final String USER = "nobody";

  @Override
  public void answer(JsonNode request, ObjectNode reply) throws Exception {
    Cluster cluster = new Cluster(request);
    cluster.context.setConfigurationProvider(new LocalConfigurationProvider());
    Cluster.write(FILE, request.path("config").asText());
    try (CapacityScheduler scheduler = new CapacityScheduler()) {
      cluster.context.setScheduler(scheduler);
      scheduler.setConf(cluster.site);
      scheduler.setRMContext(cluster.context);
      long began = System.nanoTime();
      scheduler.init(cluster.site);
      cluster.join(scheduler);
      if (request.path("timed").asBoolean()) {
        reply.put("nanoseconds", System.nanoTime() - began);
        return;
      }
      for (JsonNode path : request.path("create")) {
        scheduler.getCapacitySchedulerQueueManager().createQueue(new QueuePath(path.asText()));
      }
      ObjectNode values = reply.objectNode();
      Resource total = scheduler.getClusterResource();
      // Settles what the creations left, as the next nodes to come or go would.
      for (int pass = 0; pass < 3; pass++) {
        scheduler.getRootQueue().updateClusterResource(total, new ResourceLimits(total));
      }
      for (String label : cluster.labels()) {
        report(scheduler.getRootQueue(), label, total, values.putObject(label));
      }
      reply.set("values", values);
      if (request.has("refresh")) {
        Cluster.write(FILE, request.get("refresh").asText());
        try {
          scheduler.reinitialize(cluster.site, cluster.context);
          reply.put("refreshed", true);
        } catch (Exception refusal) {
          reply.put("refreshed", false).put("refresh_refusal", Main.cause(refusal));
        }
      }
    }
  }

  private static void report(CSQueue queue, String label, Resource cluster, ObjectNode queues) {
    QueueCapacities capacities = queue.getQueueCapacities();
    ObjectNode values = queues.putObject(queue.getQueuePath());
    values.put("capacity", capacities.getCapacity(label));
    values.put("max_capacity", capacities.getMaximumCapacity(label));
    values.put("absolute_capacity", capacities.getAbsoluteCapacity(label));
    values.put("absolute_max_capacity", capacities.getAbsoluteMaximumCapacity(label));
    values.set("effective_min", Cluster.json(queue.getEffectiveCapacity(label)));
    values.set("effective_max", Cluster.json(queue.getEffectiveMaxCapacity(label)));
    values.put("state", queue.getState().name());
    if (!(queue instanceof AbstractLeafQueue leaf)) {
      queue.getChildQueues().forEach(child -> report(child, label, cluster, queues));
      return;
    }
    values.put("max_applications", leaf.getMaxApplications());
    values.put("max_applications_per_user", leaf.getMaxApplicationsPerUser());
    values.set("am_limit", Cluster.json(leaf.calculateAndGetAMResourceLimitPerPartition(label)));
    values.set("user_am_limit", Cluster.json(leaf.getUserAMResourceLimitPerPartition(label, null)));
    values.set("user_limit", Cluster.json(loneUserLimit(leaf, label, cluster)));
  }

  /** The limit of a queue's only user, once that user has asked for all there is. */
  private static Resource loneUserLimit(AbstractLeafQueue leaf, String label, Resource cluster) {
    UsersManager users = leaf.getUsersManager();
    Resource plenty = Resources.add(cluster, leaf.getEffectiveCapacity(label));
    Resources.addTo(plenty, leaf.getEffectiveMaxCapacity(label));
    Resources.multiplyTo(Resources.addTo(plenty, leaf.getMinimumAllocation()), 1000);
    users.getUserAndAddIfAbsent(USER).activateApplication();
    users.activateApplication(USER, ApplicationId.newInstance(0, 1));
    users.updateUserResourceUsage(USER, plenty, cluster, label, true);
    Resource limit =
        users.getComputedResourceLimitForActiveUsers(
            USER, cluster, label, SchedulingMode.RESPECT_PARTITION_EXCLUSIVITY);
    users.updateUserResourceUsage(USER, plenty, cluster, label, false);
    return limit;
  }
}
