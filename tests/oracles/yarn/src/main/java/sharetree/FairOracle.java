package sharetree;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.security.YarnAuthorizationProvider;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.ActiveUsersManager;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.AllocationFileLoaderService;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSAppAttempt;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSLeafQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairSchedulerConfiguration;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.MaxRunningAppsEnforcer;

/**
 * Starts the FairScheduler on a request's {@code config} and creates the queues whose paths are in
 * {@code create} as a placement would. It then registers the {@code cluster}, gives an application
 * to every leaf that is not in {@code idle}, and reports {@code values} by queue.
 *
 * <p>With {@code default_queue}, root.default is there before the file is read, as in the releases
 * before 3.4.
 */
final class FairOracle implements Oracle {
  private static final String FILE = "fair-scheduler.xml";

  @Override
  public void answer(JsonNode request, ObjectNode reply) throws Exception {
    Cluster cluster = new Cluster(request);
    YarnAuthorizationProvider.destroy();
    String config = request.path("config").asText();
    boolean defaultQueue = request.path("default_queue").asBoolean();
    String file = Cluster.write(FILE, defaultQueue ? "<allocations/>" : config).toString();
    cluster.site.set(FairSchedulerConfiguration.ALLOCATION_FILE, file);
    try (FairScheduler scheduler = new FairScheduler()) {
      cluster.context.setScheduler(scheduler);
      scheduler.setRMContext(cluster.context);
      long began = System.nanoTime();
      scheduler.init(cluster.site);
      if (defaultQueue) {
        scheduler.getQueueManager().getLeafQueue("default", true).setDynamic(false);
        Cluster.write(FILE, config);
        loader(scheduler).reloadAllocations();
      }
      // A placement that fails halfway leaves steady shares stale until the next node joins.
      for (JsonNode path : request.path("create")) {
        scheduler.getQueueManager().getLeafQueue(path.asText(), true);
      }
      cluster.join(scheduler);
      if (request.path("timed").asBoolean()) {
        reply.put("nanoseconds", System.nanoTime() - began);
        return;
      }
      submit(scheduler, request.path("idle"));
      scheduler.update();
      ObjectNode queues = reply.objectNode();
      report(scheduler.getQueueManager().getRootQueue(), queues);
      reply.set("values", queues);
    }
  }

  /** Each busy leaf gets one application, which runs if it could on an empty cluster. */
  private static void submit(FairScheduler scheduler, JsonNode idle) {
    List<String> idlePaths = new ArrayList<>();
    idle.forEach(path -> idlePaths.add(path.asText()));
    MaxRunningAppsEnforcer enforcer = new MaxRunningAppsEnforcer(scheduler);
    List<FSLeafQueue> busy = new ArrayList<>(scheduler.getQueueManager().getLeafQueues());
    busy.removeIf(
        leaf -> idlePaths.contains(leaf.getName()) || enforcer.exceedQueueMaxRunningApps(leaf));
    int number = 0;
    for (FSLeafQueue leaf : busy) {
      ApplicationAttemptId id =
          ApplicationAttemptId.newInstance(ApplicationId.newInstance(0, ++number), 1);
      ActiveUsersManager users = new ActiveUsersManager(scheduler.getRootQueueMetrics());
      FSAppAttempt application =
          new FSAppAttempt(scheduler, id, "nobody", leaf, users, scheduler.getRMContext());
      try {
        hidden(FSLeafQueue.class, "addApp", FSAppAttempt.class, boolean.class)
            .invoke(leaf, application, true);
      } catch (ReflectiveOperationException fault) {
        throw new AssertionError(fault);
      }
      enforcer.trackRunnableApp(application);
    }
  }

  private static void report(FSQueue queue, ObjectNode queues) {
    ObjectNode values = queues.putObject(queue.getName());
    values.put("policy", queue.getPolicy().getName().toLowerCase());
    values.put("weight", queue.getWeight());
    values.set("min_resources", Cluster.json(queue.getMinShare()));
    values.set("max_resources", Cluster.json(queue.getMaxShare()));
    values.set("steady_fair_share", Cluster.json(queue.getSteadyFairShare()));
    values.set("instantaneous_fair_share", Cluster.json(queue.getFairShare()));
    values.put("max_running_apps", queue.getMaxRunningApps());
    values.set("max_container_allocation", Cluster.json(queue.getMaximumContainerAllocation()));
    values.put("min_share_preemption_timeout", seconds(queue, "getMinSharePreemptionTimeout"));
    values.put("fair_share_preemption_timeout", seconds(queue, "getFairSharePreemptionTimeout"));
    values.put(
        "fair_share_preemption_threshold",
        (float) get(FSQueue.class, queue, "getFairSharePreemptionThreshold"));
    values.put("allow_preemption_from", String.valueOf(queue.isPreemptable()));
    if (queue instanceof FSLeafQueue leaf) {
      values.put("max_am_share", leaf.getMaxAMShare());
      // No other test than this one tells that the limit is switched off.
      boolean unlimited = leaf.getMaxAMShare() < 0 && leaf.canRunAppAM(Resource.newInstance(1, 1));
      Resource limit = (Resource) get(FSLeafQueue.class, leaf, "computeMaxAMResource");
      values.set("am_limit", unlimited ? values.textNode("unlimited") : Cluster.json(limit));
    }
    queue.getChildQueues().forEach(child -> report(child, queues));
  }

  private static long seconds(FSQueue queue, String getter) {
    long milliseconds = (long) get(FSQueue.class, queue, getter);
    return milliseconds == Long.MAX_VALUE ? milliseconds : milliseconds / 1000;
  }

  /** Hadoop keeps these values to itself. Failing to reach one is an error, never a refusal. */
  private static Object get(Class<?> owner, FSQueue queue, String getter) {
    try {
      return hidden(owner, getter).invoke(queue);
    } catch (ReflectiveOperationException fault) {
      throw new AssertionError(fault);
    }
  }

  private static Method hidden(Class<?> owner, String name, Class<?>... parameters)
      throws NoSuchMethodException {
    Method method = owner.getDeclaredMethod(name, parameters);
    method.setAccessible(true);
    return method;
  }

  /** The scheduler's own reload would swallow a refusal. */
  private static AllocationFileLoaderService loader(FairScheduler scheduler) {
    try {
      Field field = FairScheduler.class.getDeclaredField("allocsLoader");
      field.setAccessible(true);
      return (AllocationFileLoaderService) field.get(scheduler);
    } catch (ReflectiveOperationException fault) {
      throw new AssertionError(fault);
    }
  }
}
