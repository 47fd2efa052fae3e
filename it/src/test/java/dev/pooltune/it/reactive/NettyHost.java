package dev.pooltune.it.reactive;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler.Sharable;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultEventExecutorGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutorGroup;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Scanner;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** A server on loopback whose handler blocks. It takes a command from each line of its input. */
public final class NettyHost {
  private static final Semaphore DATABASE = new Semaphore(0);

  private NettyHost() {}

  @SuppressWarnings({
    "deprecation",
    "FutureReturnValueIgnored"
  }) // The one group that every version has.
  public static void main(String[] arguments) throws Exception {
    EventLoopGroup loops =
        new io.netty.channel.nio.NioEventLoopGroup(2, new DefaultThreadFactory("loop"));
    EventExecutorGroup blocking =
        new DefaultEventExecutorGroup(1, new DefaultThreadFactory("blocking"));
    InetAddress loopback = InetAddress.getLoopbackAddress();
    Channel server =
        new ServerBootstrap()
            .group(loops)
            .channel(NioServerSocketChannel.class)
            .childHandler(new Orders())
            .bind(loopback, 0)
            .sync()
            .channel();
    blocking.execute(() -> new Semaphore(0).acquireUninterruptibly());
    try (Socket client =
            new Socket(loopback, ((InetSocketAddress) server.localAddress()).getPort());
        Scanner commands = new Scanner(System.in, "UTF-8")) {
      for (int task = 0; task < 100; task++) {
        loops.submit(() -> {}).sync();
      }
      loops.submit(() -> Integer.parseInt("no number")).await();
      System.out.println("ready");
      while (commands.hasNextLine()) {
        switch (commands.nextLine()) {
          case "read" -> client.getOutputStream().write(1);
          case "task" -> loops.execute(Orders::find);
          case "release" -> DATABASE.release();
          default -> loops.shutdownGracefully(0, 0, TimeUnit.SECONDS);
        }
      }
    }
    System.exit(0);
  }

  @Sharable
  private static final class Orders extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      find();
    }

    static void find() {
      System.out.println("finding");
      DATABASE.acquireUninterruptibly();
    }
  }
}
