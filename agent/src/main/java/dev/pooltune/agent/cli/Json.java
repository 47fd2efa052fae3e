package dev.pooltune.agent.cli;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import dev.pooltune.agent.client.Lines;
import java.io.PrintWriter;

/** Prints maps, lists and attribute values as JSON. */
final class Json {
  private Json() {}

  static void print(Object value, PrintWriter out) {
    JsonSerializer<Double> nanAsNull =
        (number, type, context) ->
            Double.isFinite(number) ? new JsonPrimitive(number) : JsonNull.INSTANCE;
    String json =
        new GsonBuilder()
            .registerTypeAdapter(Double.class, nanAsNull)
            .serializeNulls()
            .disableHtmlEscaping()
            .setPrettyPrinting()
            .create()
            .toJson(value);
    // JSON allows some characters in a string that a terminal would act on.
    Lines.of(json).forEach(out::println);
  }
}
