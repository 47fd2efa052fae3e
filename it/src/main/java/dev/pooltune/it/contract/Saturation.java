package dev.pooltune.it.contract;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ThreadPoolExecutor;

/** Fills a pool past its limits, for each kind of queue with each rejection policy. */
public final class Saturation implements Scenarios.Generated {
  @Override
  public Map<String, Action> scenarios() {
    Map<String, Action> scenarios = new LinkedHashMap<>();
    for (QueueChoice queue : QueueChoice.values()) {
      for (HandlerChoice handler : HandlerChoice.values()) {
        if (queue != QueueChoice.SYNCHRONOUS || handler != HandlerChoice.DISCARD_OLDEST) {
          scenarios.put(queue + " " + handler, () -> saturate(queue, handler));
        }
      }
    }
    return scenarios;
  }

  private static void saturate(QueueChoice queue, HandlerChoice handler) throws Exception {
    Rig rig = new Rig();
    ThreadPoolExecutor pool = rig.open(PoolClass.RECORDING, 1, 2, queue.create());
    rig.useHandler(handler);
    for (int i = 0; i < 7; i++) {
      rig.execute();
    }
    rig.stepVoid("shutdown", pool::shutdown);
    rig.execute();
    rig.finish();
  }
}
