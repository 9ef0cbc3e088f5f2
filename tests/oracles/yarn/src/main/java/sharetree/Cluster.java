package sharetree;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.metrics2.impl.MetricsSystemImpl;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.net.NodeBase;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.ResourceInformation;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.event.Dispatcher;
import org.apache.hadoop.yarn.event.Event;
import org.apache.hadoop.yarn.event.EventHandler;
import org.apache.hadoop.yarn.server.resourcemanager.RMContextImpl;
import org.apache.hadoop.yarn.server.resourcemanager.nodelabels.RMNodeLabelsManager;
import org.apache.hadoop.yarn.server.resourcemanager.placement.PlacementManager;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNodeImpl;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.QueueMetrics;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.ResourceScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeAddedSchedulerEvent;
import org.apache.hadoop.yarn.util.resource.ResourceUtils;

/**
 * As much of a ResourceManager as a scheduler needs around it. A request's {@code cluster} maps each
 * partition ("" for the default one) to its resources, and becomes one node for each. Its
 * {@code site} holds properties of yarn-site.xml.
 */
final class Cluster {
  private static final Configuration DEFAULTS = new YarnConfiguration();
  private static Path folder;

  final Configuration site;
  final RMContextImpl context = new RMContextImpl();
  private final JsonNode partitions;

  Cluster(JsonNode request) throws IOException {
    partitions = request.path("cluster");
    // Loads the defaults once, so that each copy need not.
    DEFAULTS.size();
    site = new Configuration(DEFAULTS);
    URL[] classPath = {folder().toUri().toURL()};
    site.setClassLoader(new URLClassLoader(classPath, Cluster.class.getClassLoader()));
    site.setBoolean(YarnConfiguration.NODE_LABELS_ENABLED, true);
    request
        .path("site")
        .fields()
        .forEachRemaining(each -> site.set(each.getKey(), each.getValue().asText()));
    List<String> custom = new ArrayList<>();
    partitions.path("").fieldNames().forEachRemaining(custom::add);
    custom.removeAll(List.of("memory", "vcores"));
    if (!custom.isEmpty()) {
      site.set(YarnConfiguration.RESOURCE_TYPES, String.join(",", custom));
    }
    // Resource types and metrics are global, and must not leak from one request into the next.
    ResourceUtils.resetResourceTypes(site);
    QueueMetrics.clearQueueMetrics();
    DefaultMetricsSystem.shutdown();
    DefaultMetricsSystem.setInstance(new MetricsSystemImpl());
    DefaultMetricsSystem.setMiniClusterMode(true);

    RMNodeLabelsManager labels = new UnstoredLabels();
    labels.init(site);
    context.setNodeLabelManager(labels);
    context.setQueuePlacementManager(new PlacementManager());
    context.setYarnConfiguration(site);
  }

  /** Puts a file on the class path, where Hadoop looks for it in more places than one. */
  static Path write(String name, String text) throws IOException {
    Path file = Files.writeString(folder().resolve(name), text);
    file.toFile().deleteOnExit();
    return file;
  }

  private static Path folder() throws IOException {
    if (folder == null) {
      folder = Files.createTempDirectory("yarn-oracle");
      folder.toFile().deleteOnExit();
    }
    return folder;
  }

  List<String> labels() {
    List<String> labels = new ArrayList<>();
    partitions.fieldNames().forEachRemaining(labels::add);
    return labels;
  }

  /** Registers the nodes, as happens after the scheduler has started. */
  void join(ResourceScheduler scheduler) throws IOException {
    int number = 0;
    for (String label : labels()) {
      NodeId id = NodeId.newInstance("node" + number++, 1);
      if (!label.isEmpty()) {
        context.getNodeLabelManager().addToCluserNodeLabelsWithDefaultExclusivity(Set.of(label));
        context.getNodeLabelManager().addLabelsToNode(Map.of(id, Set.of(label)));
      }
      NodeBase rack = new NodeBase(id.getHost(), "/rack");
      Resource size = resource(partitions.get(label));
      scheduler.handle(
          new NodeAddedSchedulerEvent(
              new RMNodeImpl(id, context, id.getHost(), 1, 2, rack, size, "")));
    }
  }

  static Resource resource(JsonNode amounts) {
    Resource resource = Resource.newInstance(0, 0);
    for (ResourceInformation type : resource.getResources()) {
      resource.setResourceValue(type.getName(), amounts.path(name(type)).asLong());
    }
    return resource;
  }

  static ObjectNode json(Resource resource) {
    ObjectNode amounts = JsonNodeFactory.instance.objectNode();
    for (ResourceInformation type : resource.getResources()) {
      amounts.put(name(type), type.getValue());
    }
    return amounts;
  }

  private static String name(ResourceInformation type) {
    return type.getName().equals(ResourceInformation.MEMORY_URI) ? "memory" : type.getName();
  }

  /** Keeps labels in memory, and tells nobody of them. */
  private static final class UnstoredLabels extends RMNodeLabelsManager {
    @Override
    protected void initNodeLabelStore(Configuration conf) {}

    @Override
    protected void initDispatcher(Configuration conf) {
      dispatcher =
          new Dispatcher() {
            @Override
            public EventHandler<Event> getEventHandler() {
              return event -> {};
            }

            @Override
            @SuppressWarnings("rawtypes")
            public void register(Class<? extends Enum> type, EventHandler handler) {}
          };
    }
  }
}
