/**
 * Turns text into vectors, on this machine.
 *
 * <p>{@link dev.recollect.component.embed.ModelStore} finds a model's folder, downloading it if
 * asked, and is the only code here that uses the network. {@link
 * dev.recollect.component.embed.Embedders} opens the folder as one of two kinds of {@link
 * dev.recollect.component.embed.Embedder}: a transformer in ONNX Runtime, or a static table in
 * Model2Vec's format, which is cruder and far faster.
 */
package dev.recollect.component.embed;
