package dev.recollect.frontend.web.site;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.div;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.rawHtml;

import j2html.tags.DomContent;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.Emphasis;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.SourceSpan;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/** Renders stored Markdown so that it stays text: no HTML, no image, and no link but to the web. */
public final class MarkdownRenderer {
  private static final Pattern WEB = Pattern.compile("(?i)(?:https?://|mailto:)\\S+");
  private static final List<Extension> TABLES = List.of(TablesExtension.create());
  private static final Parser PARSER =
      Parser.builder()
          .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
          .extensions(TABLES)
          .enabledBlockTypes(
              Set.of(
                  Heading.class,
                  BlockQuote.class,
                  FencedCodeBlock.class,
                  IndentedCodeBlock.class,
                  ListBlock.class,
                  ThematicBreak.class))
          .build();

  /** People break a prompt's lines on purpose, so a soft break is kept. */
  private static final HtmlRenderer RENDERER =
      HtmlRenderer.builder()
          .extensions(TABLES)
          .escapeHtml(true)
          .softbreak("<br>\n")
          .attributeProviderFactory(
              _ ->
                  (node, _, attributes) -> {
                    if (node instanceof Link) {
                      attributes.put("rel", "noopener noreferrer nofollow");
                    }
                  })
          .build();

  private MarkdownRenderer() {}

  public static DomContent of(String text) {
    try {
      Node document = PARSER.parse(text);
      document.accept(new AsWritten(text));
      document.accept(new UnsafeNodeRemover());
      return div(attrs(".prose"), rawHtml(RENDERER.render(document)));
    } catch (StackOverflowError tooDeeplyNested) {
      return pre(attrs(".output"), text);
    }
  }

  /** For text that was wrapped to fit an editor, whose line breaks mean nothing. */
  public static DomContent flowing(String text) {
    return div(attrs(".flowing"), of(text));
  }

  /** Undoes the markup that Markdown reads into a glob, a name in code or a Windows path. */
  private static final class AsWritten extends AbstractVisitor {
    private final String source;

    AsWritten(String source) {
      this.source = source;
    }

    @Override
    public void visit(Text text) {
      if (text.getSourceSpans().size() == 1) {
        SourceSpan span = text.getSourceSpans().getFirst();
        String written =
            source.substring(span.getInputIndex(), span.getInputIndex() + span.getLength());
        if (written.replace("\\", "").equals(text.getLiteral().replace("\\", ""))) {
          text.setLiteral(written);
        }
      }
    }

    @Override
    public void visit(Emphasis emphasis) {
      keepUnlessMeant(emphasis, emphasis.getOpeningDelimiter());
    }

    @Override
    public void visit(StrongEmphasis emphasis) {
      keepUnlessMeant(emphasis, emphasis.getOpeningDelimiter());
    }

    private void keepUnlessMeant(Node emphasis, String delimiter) {
      visitChildren(emphasis);
      boolean touchesCode =
          (emphasis.getPrevious() instanceof Text before
                  && before.getLiteral().matches("(?s).*[\\w/.\\\\]"))
              || (emphasis.getFirstChild() instanceof Text inside
                  && inside.getLiteral().matches("(?s)[/.].*"));
      if (touchesCode || delimiter.equals("__")) {
        emphasis.insertBefore(new Text(delimiter));
        emphasis.insertAfter(new Text(delimiter));
        moveChildren(emphasis, emphasis::insertBefore);
      }
    }
  }

  private static void moveChildren(Node from, Consumer<Node> to) {
    while (from.getFirstChild() != null) {
      to.accept(from.getFirstChild());
    }
    from.unlink();
  }

  private static final class UnsafeNodeRemover extends AbstractVisitor {
    @Override
    public void visit(Image image) {
      Link link = new Link(image.getDestination(), null);
      image.insertAfter(link);
      link.appendChild(new Text("Image: "));
      moveChildren(image, link::appendChild);
      visit(link);
    }

    /**
     * Agents link to files by path, which means nothing here, and could name one of our own pages.
     */
    @Override
    public void visit(Link link) {
      visitChildren(link);
      if (!WEB.matcher(link.getDestination()).matches()) {
        moveChildren(link, link::insertBefore);
      }
    }

    /** The page's own headings stay above any stored one. */
    @Override
    public void visit(Heading heading) {
      heading.setLevel(Math.min(6, heading.getLevel() + 2));
      visitChildren(heading);
    }
  }
}
