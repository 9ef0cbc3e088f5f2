package sharetree;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.apache.hadoop.util.VersionInfo;
import org.apache.log4j.Level;
import org.apache.log4j.LogManager;

/**
 * Answers each line of JSON on standard input with a line on standard output. A request names its
 * {@code scheduler}. A reply has {@code release}, {@code accepted} and either the oracle's own
 * fields or a {@code refusal}. Schedulers run in this process and open no socket.
 */
public final class Main {
  private static final Map<String, Oracle> ORACLES =
      Map.of("yarn-capacity", new CapacityOracle(), "yarn-fair", new FairOracle());

  private Main() {}

  public static void main(String[] arguments) throws IOException {
    LogManager.getLoggerRepository().setThreshold(Level.OFF);
    ObjectMapper json = new ObjectMapper();
    PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      JsonNode request = json.readTree(line);
      Oracle oracle = ORACLES.get(request.path("scheduler").asText());
      if (oracle == null) {
        throw new IOException("No oracle for " + request.path("scheduler"));
      }
      ObjectNode reply = json.createObjectNode().put("release", VersionInfo.getVersion());
      try {
        oracle.answer(request, reply);
        reply.put("accepted", true);
      } catch (Exception | StackOverflowError refusal) {
        reply.put("accepted", false).put("refusal", cause(refusal));
      }
      out.println(json.writeValueAsString(reply));
    }
    // Hadoop leaves threads behind.
    System.exit(0);
  }

  /** The innermost cause, which is the one that names the fault. */
  static String cause(Throwable thrown) {
    while (thrown.getCause() != null) {
      thrown = thrown.getCause();
    }
    return thrown.getClass().getSimpleName() + ": " + thrown.getMessage();
  }
}
