package dev.recollect.component.agent.opencode;

import dev.recollect.component.agent.spi.HookEvent;
import dev.recollect.component.agent.spi.HookProtocol;

/** The hooks that our plugin runs. It can add context only to a message or a tool's result. */
final class OpenCodeHooks implements HookProtocol {
  @Override
  public boolean delivers(HookEvent event) {
    return event != HookEvent.BEFORE_TOOL && event != HookEvent.STOP;
  }
}
