package dev.pooltune.core.jmx;

import dev.pooltune.core.diagnosis.Finding;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.management.openmbean.CompositeDataSupport;
import javax.management.openmbean.CompositeType;
import javax.management.openmbean.OpenDataException;
import javax.management.openmbean.OpenType;
import javax.management.openmbean.SimpleType;
import javax.management.openmbean.TabularData;
import javax.management.openmbean.TabularDataSupport;
import javax.management.openmbean.TabularType;

/** A pool's finding codes as a table. Scrapers make a series of each row, and ignore an array. */
final class FindingTable {
  private static final String[] COLUMNS = {"code", "count"};
  private static final TabularType TYPE = type();

  private FindingTable() {}

  static TabularData of(List<Finding> findings) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    findings.forEach(finding -> counts.merge(finding.code(), 1, Integer::sum));
    TabularData table = new TabularDataSupport(TYPE);
    counts.forEach((code, count) -> table.put(row(code, count)));
    return table;
  }

  private static CompositeDataSupport row(Object... values) {
    try {
      return new CompositeDataSupport(TYPE.getRowType(), COLUMNS, values);
    } catch (OpenDataException e) {
      throw new AssertionError(e);
    }
  }

  private static TabularType type() {
    String[] descriptions = {"A finding's code.", "How many findings have it."};
    OpenType<?>[] types = {SimpleType.STRING, SimpleType.INTEGER};
    try {
      CompositeType row = new CompositeType("FindingCode", "A code.", COLUMNS, descriptions, types);
      return new TabularType("FindingCodes", "A pool's codes.", row, new String[] {COLUMNS[0]});
    } catch (OpenDataException e) {
      throw new AssertionError(e);
    }
  }
}
