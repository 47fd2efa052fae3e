package dev.pooltune.agent.cli;

import static java.util.stream.Collectors.toList;

import dev.pooltune.agent.client.ClientException;
import dev.pooltune.agent.client.Culprits;
import dev.pooltune.agent.client.Gauge;
import dev.pooltune.agent.client.Listing;
import dev.pooltune.agent.client.NoSuchPoolException;
import dev.pooltune.agent.client.PoolClient;
import dev.pooltune.agent.client.PoolSnapshot;
import dev.pooltune.agent.client.Profile;
import dev.pooltune.agent.client.ThreadGroupSnapshot;
import dev.pooltune.core.naming.ThreadNames;
import dev.pooltune.core.support.HostText;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Say why a pool is slow and what would help, root cause first.",
    footerHeading = Main.EXAMPLES,
    footer = {
      Main.EXAMPLE + "why 4242",
      Main.EXAMPLE + "why 4242 mail --seconds 30 --collapsed > mail.txt"
    })
final class WhyCommand extends TargetCommand {
  /** All sampled pools share the JVM's budget for stacks, so more would each be known less well. */
  private static final int MOST_POOLS = 5;

  /** A JVM that is short of CPU rests for seconds between samples, to keep within that budget. */
  private static final int GRACE_SECONDS = 10;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "POOL",
      description = POOL_HELP + " Or threads from 'list --all'. Without it, the troubled pools.")
  @Nullable String name;

  @Option(
      names = {"-s", "--seconds"},
      paramLabel = "N",
      converter = PositiveNumber.class,
      description = "How long to sample the workers (default: ${DEFAULT-VALUE}).")
  int seconds = 3;

  @Option(names = "--collapsed", description = "Print only stacks, for a flame-graph tool.")
  boolean collapsed;

  /** By the MBean's name. */
  private final Map<String, Profile> profiles = new HashMap<>();

  WhyCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  void run(PoolClient client) throws ClientException {
    String asked;
    try {
      asked = name == null ? null : client.find(name);
    } catch (NoSuchPoolException noPool) {
      explain(client, findGroup(client, String.valueOf(name), noPool));
      return;
    }
    List<PoolSnapshot> all = client.pools();
    List<PoolSnapshot> chosen = choose(all, asked);
    // Samples can reveal a culprit, which then needs samples of its own.
    for (int round = 0; round < MOST_POOLS && sampleNew(client, chosen); round++) {
      all = client.pools();
      chosen = choose(all, asked);
    }
    if (asked != null && chosen.isEmpty()) {
      throw new ClientException("The pool has ended.");
    } else if (collapsed) {
      printStacks(client, chosen);
    } else if (chosen.isEmpty()) {
      terminal.out().println("All is well: " + PoolSnapshot.summarize(all) + ".");
      terminal.out().println("Name a pool to see where its time goes.");
    } else {
      printStories(client, chosen);
      if (asked == null) {
        printOmitted(all, chosen);
      }
    }
  }

  /** Takes a group's name, or that of one of its threads. */
  private static ThreadGroupSnapshot findGroup(
      PoolClient client, String name, ClientException otherwise) throws ClientException {
    String wanted = HostText.oneLine(ThreadNames.group(name));
    return client.otherThreads().stream()
        .filter(group -> HostText.oneLine(group.name).equals(wanted))
        .findFirst()
        .orElseThrow(() -> otherwise);
  }

  private void explain(PoolClient client, ThreadGroupSnapshot group) throws ClientException {
    Profile profile = client.profile(group);
    for (int second = 0; second < seconds; second++) {
      sleepASecond();
      profile = client.profile(group);
    }
    if (!collapsed) {
      Story story = new Story(group, terminal);
      story.addProfile(profile);
      story.lines().forEach(terminal.out()::println);
    } else if (profile.collapsedStacks().isEmpty()) {
      throw new ClientException(profile.whyEmpty());
    } else {
      stacksOf(group.name, profile).forEach(terminal.out()::println);
    }
  }

  private static List<PoolSnapshot> choose(List<PoolSnapshot> all, @Nullable String asked) {
    List<PoolSnapshot> wanted = new ArrayList<>();
    Set<String> leakingSites = new HashSet<>();
    for (PoolSnapshot pool : all) {
      boolean sameLeak =
          pool.status().equals("LEAK") && !leakingSites.add(pool.text("CreationSite"));
      if (asked == null ? pool.isTroubled() && !sameLeak : pool.objectName().equals(asked)) {
        wanted.add(pool);
      }
    }
    return Culprits.first(wanted, all).stream().limit(MOST_POOLS).collect(toList());
  }

  /** Samples the pools that have no profile yet, all at once. Returns whether any time passed. */
  private boolean sampleNew(PoolClient client, List<PoolSnapshot> pools) throws ClientException {
    List<PoolSnapshot> sampled = new ArrayList<>();
    for (PoolSnapshot pool : pools) {
      if (!profiles.containsKey(pool.objectName()) && profile(client, pool).canBeSampled()) {
        sampled.add(pool);
      }
    }
    // Sampling stops soon after the last request.
    for (int second = 0; needsMoreTime(sampled, second); second++) {
      sleepASecond();
      for (PoolSnapshot pool : sampled) {
        profiles.put(pool.objectName(), client.profile(pool.objectName()));
      }
    }
    return !sampled.isEmpty();
  }

  private boolean needsMoreTime(List<PoolSnapshot> sampled, int elapsedSeconds) {
    for (PoolSnapshot pool : sampled) {
      Profile profile = profiles.get(pool.objectName());
      boolean overlooked =
          Gauge.ACTIVE.value(pool) > 0 && profile != null && profile.samples() == 0;
      if (elapsedSeconds < seconds + (overlooked ? GRACE_SECONDS : 0)) {
        return true;
      }
    }
    return false;
  }

  private Profile profile(PoolClient client, PoolSnapshot pool) throws ClientException {
    Profile profile = profiles.get(pool.objectName());
    if (profile == null) {
      profile = client.profile(pool.objectName());
      profiles.put(pool.objectName(), profile);
    }
    return profile;
  }

  private void printStories(PoolClient client, List<PoolSnapshot> pools) throws ClientException {
    PrintWriter out = terminal.out();
    Set<String> told = new HashSet<>();
    for (PoolSnapshot pool : pools) {
      Story story = new Story(pool, terminal);
      if (told.contains(pool.waitsOn())) {
        story.addWaitOnCulprit(pool, profile(client, pool));
      } else {
        story.addProfile(profile(client, pool));
        story.addQueue(client.list(pool.objectName(), Listing.QUEUED_TASKS));
        story.addFailures(client.list(pool.objectName(), Listing.FAILURES));
        story.addLastResize(pool.text("LastResize"));
      }
      if (!told.isEmpty()) {
        out.println();
      }
      story.lines().forEach(out::println);
      out.flush();
      told.add(pool.name());
    }
  }

  private void printOmitted(List<PoolSnapshot> all, List<PoolSnapshot> told) {
    long omitted = all.stream().filter(pool -> pool.isTroubled() && !told.contains(pool)).count();
    if (omitted > 0) {
      terminal.out().println();
      terminal.out().println("... and " + omitted + " more in trouble, which 'list' names.");
    }
  }

  /** Each stack's outermost frame is its pool's name, so that a graph keeps the pools apart. */
  private static Stream<String> stacksOf(String name, Profile profile) {
    String root = name.replace(';', '_') + ";";
    return profile.collapsedStacks().stream().map(stack -> HostText.oneLine(root + stack));
  }

  private void printStacks(PoolClient client, List<PoolSnapshot> pools) throws ClientException {
    List<String> stacks = new ArrayList<>();
    String whyEmpty = "No pool is troubled. Name one to get its stacks.";
    for (PoolSnapshot pool : pools) {
      Profile profile = profile(client, pool);
      stacksOf(pool.name(), profile).forEach(stacks::add);
      whyEmpty = profile.whyEmpty();
    }
    if (stacks.isEmpty()) {
      throw new ClientException(whyEmpty);
    }
    stacks.forEach(terminal.out()::println);
  }
}
