/**
 * Where things are and how they are set.
 *
 * <p>One daemon serves many clients, so nothing here reads the process's own environment: each
 * request brings an {@link dev.recollect.base.config.Environment}, and its settings are resolved
 * from that and the home's {@code config.toml}.
 *
 * <p>To add a setting, declare it in {@link dev.recollect.base.config.Options} and list it in
 * {@code ALL}. Its variable, the {@code config} command, the web page and the reference follow from
 * that.
 */
package dev.recollect.base.config;
