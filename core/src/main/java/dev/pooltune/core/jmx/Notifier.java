package dev.pooltune.core.jmx;

import dev.pooltune.core.diagnosis.Finding;
import dev.pooltune.core.support.HostText;
import dev.pooltune.core.support.Log;
import java.util.concurrent.atomic.AtomicLong;
import javax.management.AttributeChangeNotification;
import javax.management.Notification;
import javax.management.NotificationBroadcasterSupport;
import javax.management.NotificationListener;
import javax.management.ObjectName;

/**
 * Sends one pool's notifications. What a listener throws reaches neither the sender nor the next.
 */
final class Notifier extends NotificationBroadcasterSupport {
  private final ObjectName source;
  private final Log log;
  private final AtomicLong sequence = new AtomicLong();

  Notifier(ObjectName source, Log log) {
    this.source = source;
    this.log = log;
  }

  void attributeChanged(
      String attribute, Class<?> type, Object before, Object after, String message) {
    send(
        new AttributeChangeNotification(
            source,
            sequence.incrementAndGet(),
            System.currentTimeMillis(),
            message,
            attribute,
            type.getName(),
            before,
            after));
  }

  void finding(String type, Finding finding) {
    Notification notification =
        new Notification(type, source, sequence.incrementAndGet(), finding.toString());
    notification.setUserData(String.valueOf(finding.code()));
    send(notification);
  }

  @Override
  protected void handleNotification(
      NotificationListener listener, Notification notification, Object handback) {
    try {
      listener.handleNotification(notification, handback);
    } catch (Throwable e) {
      failed(e);
    }
  }

  private void send(Notification notification) {
    try {
      sendNotification(notification);
    } catch (Throwable fromFilter) {
      failed(fromFilter);
    }
  }

  private void failed(Throwable failure) {
    log.debug("A listener of " + source + " failed: " + HostText.describe(failure));
  }
}
