package dev.pooltune.it.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;

import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** A gRPC server and its client, both on gRPC's default executor. */
public final class GrpcProgram {
  static final int CALLS = 500;

  private static final MethodDescriptor<String, String> SQUARE =
      MethodDescriptor.newBuilder(new Text(), new Text())
          .setType(MethodDescriptor.MethodType.UNARY)
          .setFullMethodName("Calculator/Square")
          .build();

  private GrpcProgram() {}

  private static final class Text implements MethodDescriptor.Marshaller<String> {
    @Override
    public InputStream stream(String text) {
      return new ByteArrayInputStream(text.getBytes(UTF_8));
    }

    @Override
    public String parse(InputStream stream) {
      try {
        return new String(stream.readAllBytes(), UTF_8);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  public static void main(String[] arguments) throws Exception {
    Server server =
        NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
            .addService(
                ServerServiceDefinition.builder("Calculator")
                    .addMethod(SQUARE, ServerCalls.asyncUnaryCall(GrpcProgram::square))
                    .build())
            .build()
            .start();
    ManagedChannel channel =
        NettyChannelBuilder.forAddress(server.getListenSockets().get(0)).usePlaintext().build();

    List<Future<String>> replies =
        IntStream.range(0, CALLS).mapToObj(number -> call(channel, number)).toList();
    StringBuilder output = new StringBuilder();
    for (Future<String> reply : replies) {
      output.append(reply.get()).append('\n');
    }
    System.out.print(output);

    Probe.awaitEndOfInput();
    System.out.println("client stopped: " + channel.shutdown().awaitTermination(1, MINUTES));
    System.out.println("server stopped: " + server.shutdown().awaitTermination(1, MINUTES));
  }

  private static Future<String> call(ManagedChannel channel, int number) {
    return ClientCalls.futureUnaryCall(
        channel.newCall(SQUARE, CallOptions.DEFAULT), Integer.toString(number));
  }

  private static void square(String request, StreamObserver<String> reply) {
    int number = Integer.parseInt(request);
    reply.onNext(number + " squared is " + number * number + ", " + Probe.engine());
    reply.onCompleted();
  }
}
