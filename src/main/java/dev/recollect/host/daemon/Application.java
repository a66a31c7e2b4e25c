package dev.recollect.host.daemon;

/** The commands that a {@link Host} runs. */
public interface Application extends AutoCloseable {
  /** Runs one command and returns its exit code. Called concurrently, on a thread per client. */
  int run(ClientCall call);

  /** Whether background work should keep an otherwise idle daemon alive. Asked once a second. */
  boolean busy();

  /** Told of every change in the number of clients, in order. It must return quickly. */
  void clientsConnected(int count);

  @Override
  void close();
}
