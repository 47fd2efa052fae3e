package dev.pooltune.agent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.io.InputStream;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Map;
import java.util.Objects;
import java.util.Scanner;

/**
 * Puts the report's page together. The host's text enters it only as JSON, in which Gson escapes
 * every {@code <}, and the page's script sets it only as text.
 */
final class ReportPage {
  private static final String INCLUDE = "@include ";
  private static final MathContext FOUR_DIGITS = new MathContext(4);

  private ReportPage() {}

  static void print(Map<?, ?> data, PrintWriter out) {
    JsonSerializer<Float> figures = (figure, type, context) -> shortened(figure);
    for (String line : resource("report.html").split("\n", -1)) {
      if (line.equals(INCLUDE + "data")) {
        new GsonBuilder()
            .registerTypeAdapter(Float.class, figures)
            .registerTypeAdapter(float.class, figures)
            .create()
            .toJson(data, out);
      } else {
        out.println(line.startsWith(INCLUDE) ? resource(line.substring(INCLUDE.length())) : line);
      }
    }
  }

  private static JsonElement shortened(float figure) {
    if (!Float.isFinite(figure)) {
      return JsonNull.INSTANCE;
    }
    return figure == 0 || figure >= 1000
        ? new JsonPrimitive(Math.round((double) figure))
        : new JsonPrimitive(new BigDecimal(figure, FOUR_DIGITS));
  }

  private static String resource(String name) {
    InputStream in = Objects.requireNonNull(ReportPage.class.getResourceAsStream(name), name);
    try (Scanner text = new Scanner(in, UTF_8.name())) {
      return text.useDelimiter("\\A").next();
    }
  }
}
