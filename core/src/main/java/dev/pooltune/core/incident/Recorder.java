package dev.pooltune.core.incident;

import dev.pooltune.core.diagnosis.Finding;
import dev.pooltune.core.history.Load;
import dev.pooltune.core.pool.Reading;
import dev.pooltune.core.tuning.Change;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what all pools did, and what was wrong with them. Half of its memory is for incidents
 * and changes, and half for series.
 *
 * <p>Its lock guards the whole package. Under it nothing calls a pool or waits for the log.
 */
public final class Recorder {
  private final Incidents incidents;
  private final PoolRecords records;
  private final FlightRecorder flightRecorder;
  private final Announcer announcer;

  /** A leak marks pools by the thousand, but is one incident, under the name of its site. */
  private final Map<String, Incident> leaks = new HashMap<>();

  /**
   * Takes a log that never waits.
   *
   * @param permanent whether our classes stay for good. Only then are events offered to Flight
   *     Recorder, which would keep a web application's class loader alive.
   */
  public Recorder(long mostBytes, Consumer<String> log, boolean permanent, long nowNanos) {
    incidents = new Incidents(mostBytes / 2);
    records = new PoolRecords(mostBytes / 2);
    flightRecorder = new FlightRecorder(permanent);
    announcer = new Announcer(log, flightRecorder);
    announcer.tick(nowNanos);
  }

  public synchronized PoolRecord add(String pool, long nowNanos) {
    return records.add(pool, nowNanos);
  }

  /** Call it once a second, before the pools' ticks, with the finding of each site that leaks. */
  public void tick(Map<String, Finding> leaking, long nowNanos) {
    flightRecorder.tick();
    synchronized (this) {
      announcer.tick(nowNanos);
      records.tick(nowNanos);
      incidents.lend(records.excessBytes());
      leaking
          .keySet()
          .forEach(site -> leaks.computeIfAbsent(site, name -> incidents.begin(name, nowNanos)));
      leaks.forEach(
          (site, incident) -> {
            Finding leak = leaking.get(site);
            List<Finding> findings =
                leak == null ? Collections.emptyList() : Collections.singletonList(leak);
            tick(incident, findings, Load.UNKNOWN, Collections::emptyMap, nowNanos);
          });
      leaks.values().removeIf(Incident::isClosed);
    }
  }

  /**
   * Takes in one pool's tick.
   *
   * @param reading null if the pool did not answer
   * @param profile gives the last seconds' profile, or an empty map
   */
  public synchronized void tick(
      PoolRecord record,
      @Nullable Reading reading,
      List<Finding> findings,
      Supplier<Map<String, Object>> profile,
      long nowNanos) {
    if (record.gone) {
      return;
    }
    Load load = reading == null ? Load.UNKNOWN : record.measure(reading);
    flightRecorder.pool(record.name, load, findings);
    if (!findings.isEmpty()) {
      record.troubled(nowNanos);
      if (record.incident == null) {
        record.incident = incidents.begin(record.name, nowNanos);
        records.claim(record);
      }
    }
    Incident incident = record.incident;
    if (incident != null) {
      tick(incident, findings, load, profile, nowNanos);
      record.incident = incident.isClosed() ? null : incident;
    }
  }

  private void tick(
      Incident incident,
      List<Finding> findings,
      Load load,
      Supplier<Map<String, Object>> profile,
      long nowNanos) {
    if (incident.tick(findings, load, profile, nowNanos, announcer)) {
      incidents.fit();
    }
  }

  /** The record is null for a pool that has done no work. */
  public synchronized void changed(
      String pool, @Nullable PoolRecord record, Change change, long nowNanos) {
    SettingChange text = new SettingChange(pool, change, nowNanos);
    flightRecorder.changed(pool, change);
    incidents.add(text);
    if (record != null && record.incident != null && record.incident.lasts()) {
      record.incident.add(text);
    }
    incidents.fit();
  }

  /** The pool has terminated, or was dropped. Idempotent. */
  public synchronized void end(PoolRecord record, long nowNanos) {
    Incident incident = record.incident;
    records.end(record, nowNanos);
    record.incident = null;
    if (incident != null) {
      incident.close(nowNanos, announcer);
    }
  }

  /** The incidents and the changes, oldest first, and the ids of the series. In the JDK's types. */
  public synchronized Map<String, Object> history(Dates dates) {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("nowMillis", dates.millis(dates.nowNanos));
    data.put("incidents", incidents.data(dates));
    data.put("changes", incidents.changes(dates));
    data.put(
        "seriesIds",
        records.all.stream()
            .filter(record -> record.series != null)
            .mapToInt(record -> record.id)
            .toArray());
    data.put(
        "poolsWithoutSeries",
        records.all.stream().filter(record -> !record.gone && record.series == null).count());
    return data;
  }

  /** Those of these series that are still kept. */
  public synchronized List<Map<String, Object>> series(Set<Integer> ids, Dates dates) {
    return records.all.stream()
        .filter(record -> record.series != null && ids.contains(record.id))
        .map(record -> record.data(dates))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** One pool's series for an operator who watches it, and for whom it is now kept in detail. */
  public synchronized Map<String, Object> watch(PoolRecord record, Dates dates) {
    record.watched(dates.nowNanos);
    records.claim(record);
    return record.data(dates);
  }
}
