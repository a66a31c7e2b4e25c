package dev.recollect.frontend.client;

/** The command could not be delivered or finished. The message names the cause and the remedy. */
final class ClientFailure extends Exception {
  ClientFailure(String message) {
    super(message);
  }
}
