package dev.recollect.component.transcript;

import dev.recollect.base.model.Agent;
import java.nio.file.Path;

/** A log as it was when it was found. One whose size and time are unchanged need not be read. */
public record LogFile(Agent agent, Path path, long size, long modifiedMillis) {}
