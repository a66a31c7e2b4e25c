package dev.recollect.feature.knowledge.extraction;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.config.Environment;
import dev.recollect.base.config.Options;
import dev.recollect.base.config.Settings;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.Texts;
import dev.recollect.component.embed.HttpConnections;
import dev.recollect.component.privacy.Masker;
import dev.recollect.feature.knowledge.store.StoreAccess;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** The language model that the user set. There is none by default, and a key alone sets none. */
public final class LanguageModelClient {
  private static final Duration PATIENCE = Duration.ofSeconds(50);
  private static final int LARGEST_REPLY = 4 << 20;

  /** A vendor's own key goes to that vendor only. */
  private static final Map<String, String> VENDOR_KEYS =
      Map.of("api.openai.com", "OPENAI_API_KEY", "api.anthropic.com", "ANTHROPIC_API_KEY");

  private final StoreAccess access;
  private final ChatApi chatApi;
  private final URI address;
  public final String model;

  private LanguageModelClient(StoreAccess access, @Nullable String wantedModel) {
    this.access = access;
    Settings.Resolved<String> endpoint = access.settings().resolve(Options.LLM_ENDPOINT);
    URI base = HttpConnections.address("llm_endpoint", endpoint.value());
    chatApi =
        switch (access.settings().get(Options.LLM_API)) {
          case AUTO ->
              endpoint.origin().equals("PHREN_OLLAMA_URL") ? ChatApi.OLLAMA : ChatApi.guess(base);
          case OPENAI -> ChatApi.OPENAI;
          case OLLAMA -> ChatApi.OLLAMA;
          case ANTHROPIC -> ChatApi.ANTHROPIC;
        };
    address = chatApi.addressAt(base);
    model =
        Optional.ofNullable(wantedModel)
            .filter(name -> !name.isBlank())
            .or(() -> access.setting(Options.LLM_MODEL))
            .or(() -> Optional.of("llama3.2").filter(_ -> chatApi == ChatApi.OLLAMA))
            .orElseThrow(
                () ->
                    new RecollectException(
                        "llm_endpoint is set but no model is; name one with `recollect config set llm_model NAME`"));
  }

  /**
   * What a model made of a text, or nothing if none is set or it failed; the caller is told of a
   * failure.
   */
  public static <T> Optional<T> consult(
      StoreAccess access, @Nullable String wantedModel, Function<LanguageModelClient, T> question) {
    try {
      return access
          .setting(Options.LLM_ENDPOINT)
          .map(_ -> question.apply(new LanguageModelClient(access, wantedModel)));
    } catch (RecollectException e) {
      access.caller().feedback().notice("the result is extractive, because " + e.getMessage());
      return Optional.empty();
    }
  }

  /** Secrets are masked on the way out, and on the way back. */
  public String ask(String instructions, String text) {
    Environment environment = access.settings().environment();
    Optional<String> key =
        Stream.of(
                "RECOLLECT_LLM_KEY",
                "PHREN_LLM_KEY",
                VENDOR_KEYS.getOrDefault(address.getHost(), ""))
            .flatMap(name -> environment.variable(name).stream())
            .map(String::strip)
            .findFirst();
    if (key.filter(value -> !value.matches("\\p{Graph}+")).isPresent()) {
      throw new RecollectException(
          "the model's key holds a space or a control character; correct RECOLLECT_LLM_KEY");
    }
    Masker masker = access.storage().home().masker();
    try {
      HttpURLConnection connection = new HttpConnections(environment).open(address);
      connection.setReadTimeout((int) PATIENCE.toMillis());
      connection.setDoOutput(true);
      chatApi.headers(key).forEach(connection::setRequestProperty);
      try (OutputStream out = connection.getOutputStream()) {
        out.write(
            Json.MAPPER.writeValueAsBytes(chatApi.request(model, instructions, masker.mask(text))));
      }
      int status = connection.getResponseCode();
      try (InputStream in =
          status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
        String reply = in == null ? "" : new String(in.readNBytes(LARGEST_REPLY), UTF_8);
        // A reasoning model may think aloud first.
        String answer =
            status == 200
                ? chatApi
                    .answerIn(Json.MAPPER.readTree(reply))
                    .replaceFirst("(?s)^\\s*<think>.*?</think>", "")
                    .strip()
                : "";
        if (answer.isEmpty()) {
          throw failure(
              "answered %d %s"
                  .formatted(
                      status,
                      Texts.cut(
                          Texts.oneLine(
                              masker.mask(
                                  key.map(value -> reply.replace(value, "…")).orElse(reply))),
                          200)));
        }
        return masker.mask(answer);
      }
    } catch (JacksonException _) {
      throw failure("did not answer in JSON");
    } catch (IOException e) {
      throw failure("could not be reached (" + e.getClass().getSimpleName() + ")");
    }
  }

  private RecollectException failure(String what) {
    return new RecollectException(
        "the model at %s %s; check llm_endpoint, llm_api, llm_model and the key"
            .formatted(address.getHost(), what));
  }
}
