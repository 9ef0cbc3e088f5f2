package sharetree;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** Puts one config to a real scheduler. */
interface Oracle {
  /**
   * Writes what the scheduler makes of {@code request} into {@code reply}.
   *
   * @throws Exception what the scheduler throws when it refuses the config
   */
  void answer(JsonNode request, ObjectNode reply) throws Exception;
}
