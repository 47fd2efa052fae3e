package dev.pooltune.core.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LeakDetectorTest {
  private static final String SITE = "shop.Reports.render(Reports.java:7)";

  private final LeakDetector detector = new LeakDetector();
  private long nowNanos;

  @Test
  void aSiteThatKeepsMakingPoolsLeaksUntilTheyAreShutDown() {
    for (int second = 0; second < 10; second++) {
      times(3, detector::created);
      pass(1);
    }
    Finding finding = detector.finding(SITE);
    assertThat(finding).asString().startsWith("LEAK: " + SITE + " has made 30 pools");
    assertThat(pass(5)).isSameAs(finding);
    assertThat(detector.finding("elsewhere")).isNull();
    times(30, detector::shutDown);
    assertThat(pass(1)).isNull();
  }

  @Test
  void droppedPoolsCountUntilTheSiteHasBeenQuiet() {
    times(150, detector::created);
    times(149, detector::collected);
    assertThat(pass(500)).asString().contains("150 pools", "dropped 149");
    assertThat(pass(200)).isNull();
  }

  @Test
  void aSlowLeakIsFound() {
    for (int hour = 0; hour < 20; hour++) {
      pass(3600);
      detector.created(SITE);
    }
    assertThat(pass(1)).isNotNull();
  }

  @Test
  void aLeakOnARarePathIsFoundInTheEnd() {
    for (int second = 0; second < 200; second++) {
      times(50, detector::created);
      times(45, detector::shutDown);
      pass(1);
    }
    assertThat(detector.finding(SITE)).isNotNull();
  }

  @Test
  void poolsMadeOnceAtStartUpAreNoLeak() {
    times(128, detector::created);
    assertThat(pass(1)).isNull();
  }

  @Test
  void aSlowStartUpIsSoonForgiven() {
    for (int second = 0; second < 16; second++) {
      times(8, detector::created);
      pass(1);
    }
    assertThat(pass(30)).isNull();
  }

  @Test
  void aRisingNumberOfShortLivedPoolsIsNoLeak() {
    for (int second = 0; second < 100; second++) {
      times(50, detector::created);
      times(48, detector::shutDown);
      assertThat(pass(1)).isNull();
    }
  }

  @Test
  void onlySoManySitesAreWatchedAtATime() {
    IntStream.range(0, 10_000).forEach(site -> detector.created("site" + site));
    times(1_000, detector::created);
    assertThat(pass(1)).isNull();
    IntStream.range(0, 10_000).parallel().forEach(site -> detector.shutDown("site" + site));
    pass(1);
    times(1_000, detector::created);
    assertThat(pass(1)).isNotNull();
  }

  private static void times(int count, Consumer<String> event) {
    IntStream.range(0, count).forEach(unused -> event.accept(SITE));
  }

  private Finding pass(int seconds) {
    for (int second = 0; second < seconds; second++) {
      nowNanos += 1_000_000_000;
      detector.tick(nowNanos);
    }
    return detector.finding(SITE);
  }
}
