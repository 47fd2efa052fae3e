package dev.pooltune.agent.cli;

import dev.pooltune.agent.client.ClientException;
import dev.pooltune.agent.client.Fields;
import dev.pooltune.agent.client.Formats;
import dev.pooltune.agent.client.Lines;
import dev.pooltune.agent.client.PoolClient;
import dev.pooltune.agent.client.Profile;
import dev.pooltune.core.support.HostText;
import java.time.Instant;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "List past and present incidents with their causes, or show one.",
    footerHeading = Main.EXAMPLES,
    footer = {Main.EXAMPLE + "incidents 4242", Main.EXAMPLE + "incidents 4242 3"})
final class IncidentsCommand extends TargetCommand {
  private static final int WIDTH = 80;
  private static final int MOST_LINES = 20;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "NUMBER",
      converter = PositiveNumber.class,
      description = "The incident to show in full.")
  @Nullable Integer number;

  @Option(names = "--json", description = "Print all that is kept of each, as JSON.")
  boolean json;

  private double nowMillis;

  IncidentsCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  void run(PoolClient client) throws ClientException {
    Fields history = client.history();
    nowMillis = history.number("nowMillis");
    List<Fields> incidents = history.rows("incidents");
    if (number != null) {
      Fields incident = find(incidents, number);
      if (json) {
        Json.print(incident.values(), terminal.out());
      } else {
        printInFull(incident);
      }
    } else if (json) {
      Json.print(history.list("incidents"), terminal.out());
    } else {
      for (Fields incident : incidents) {
        printSummary(incident);
        terminal.out().println();
      }
      print("", incidents.isEmpty() ? "No incident so far." : "Add a number to see one in full.");
    }
  }

  private static Fields find(List<Fields> incidents, int wanted) throws ClientException {
    return incidents.stream()
        .filter(incident -> incident.number("id") == wanted)
        .findFirst()
        .orElseThrow(
            () ->
                new ClientException(
                    "No incident " + wanted + " is kept. 'incidents' lists those that are."));
  }

  private void printSummary(Fields incident) {
    printHeading(incident.text("id") + ". " + incident.text("pool") + ": " + span(incident));
    incident.rows("findings").forEach(finding -> print("  ", finding.text("text")));
    String peak = load(incident.child("peak"));
    if (!peak.isEmpty()) {
      print("  ", "Peak: " + peak);
    }
  }

  private void printInFull(Fields incident) {
    printSummary(incident);
    printSection("Findings");
    for (Fields finding : incident.rows("findings")) {
      String times = finding.number("times") > 1 ? ", " + finding.text("times") + " times" : "";
      print("  ", finding.text("code") + " " + span(finding) + times);
    }
    if (!incident.list("changes").isEmpty()) {
      printSection("Changes of settings");
    }
    for (Fields change : incident.rows("changes")) {
      print(
          "  ",
          date(change, "timeMillis")
              + " "
              + change.text("summary")
              + " ("
              + change.text("source")
              + ")");
    }
    Fields onset = incident.child("onset");
    Fields worst = incident.child("worst");
    if (!incident.has("onset")) {
      printSection("Its profiles and stacks have made room for those of later incidents.");
    } else if (onset.number("timeMillis") == worst.number("timeMillis")) {
      printMoment("The onset, which was also the worst moment", onset);
    } else {
      printMoment("The onset", onset);
      printMoment("The worst moment", worst);
    }
  }

  private void printMoment(String title, Fields moment) {
    printSection(title + ", " + date(moment, "timeMillis"));
    moment.list("findings").forEach(finding -> print("  ", finding.toString()));
    print("  ", load(moment.child("load")));
    Fields profile = moment.child("profile");
    if (!profile.has("samples")) {
      print("  ", "No worker was sampled.");
      return;
    }
    printSection("  " + Profile.BY_WAIT + " (" + profile.text("samples") + " samples)");
    for (Fields wait : profile.rows("waits")) {
      printShare(wait);
      Lines.of(wait.text("stack")).forEach(frame -> terminal.out().println("         " + frame));
    }
    printSection("  " + Profile.BY_TASK);
    profile.rows("tasks").forEach(this::printShare);
  }

  private void printShare(Fields share) {
    print(String.format("  %4s ", Formats.percent(share.number("share"))), share.text("label"));
  }

  private String span(Fields timed) {
    double start = timed.number("startMillis");
    return date(timed, "startMillis")
        + (timed.has("endMillis")
            ? ", for " + Formats.duration(timed.number("endMillis") - start)
            : ", going on after " + Formats.duration(nowMillis - start));
  }

  private static Instant date(Fields timed, String key) {
    return Instant.ofEpochSecond((long) timed.number(key) / 1000);
  }

  private static String load(Fields load) {
    StringJoiner parts = new StringJoiner(", ");
    add(parts, load.number("active"), count -> Formats.count(count) + " active");
    add(parts, load.number("queued"), count -> Formats.count(count) + " queued");
    add(parts, load.number("waitMillis"), millis -> "wait " + Formats.duration(millis));
    add(parts, load.number("runMillis"), millis -> "run " + Formats.duration(millis));
    add(parts, load.number("rejectedPerSecond"), rate -> Formats.decimal(rate) + " rejected/s");
    add(parts, load.number("failedPerSecond"), rate -> Formats.decimal(rate) + " failed/s");
    return parts.toString();
  }

  private static void add(StringJoiner parts, double figure, DoubleFunction<String> words) {
    if (figure > 0) {
      parts.add(words.apply(figure));
    }
  }

  private void printSection(String title) {
    terminal.out().println();
    printHeading(title);
  }

  private void printHeading(String text) {
    terminal.out().println(terminal.bold(HostText.oneLine(text)));
  }

  private void print(String margin, String text) {
    List<String> lines = Cells.wrap(HostText.oneLine(text), WIDTH - margin.length(), MOST_LINES);
    String nextLine = System.lineSeparator() + Lines.spaces(margin.length());
    terminal.out().println(margin + String.join(nextLine, lines));
  }
}
