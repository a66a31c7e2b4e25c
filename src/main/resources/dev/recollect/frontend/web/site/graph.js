// Draws the graph that the server put in .graph[data-drawing]. Labels are only ever set as text.
'use strict';

(() => {
  const SETTLING_STEPS = 220;

  function shape(tag, attributes, ...children) {
    const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  }

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  // Fruchterman and Reingold: all nodes repel, edges attract, and the steps shrink. The start is a
  // fixed spiral, so that the same knowledge always gives the same picture.
  function layOut(nodes, edges) {
    const spacing = 46;
    nodes.forEach((node, at) => {
      const radius = spacing * 0.6 * Math.sqrt(at + 1);
      Object.assign(node, { x: radius * Math.cos(at * 2.4), y: radius * Math.sin(at * 2.4) });
    });
    for (let step = 0; step < SETTLING_STEPS; step++) {
      for (const node of nodes) Object.assign(node, { fx: -0.6 * node.x, fy: -0.9 * node.y });
      const push = (a, b, strength) => {
        const dx = a.x - b.x;
        const dy = a.y - b.y;
        const force = strength(dx * dx + dy * dy + 0.01);
        a.fx += dx * force;
        a.fy += dy * force;
        b.fx -= dx * force;
        b.fy -= dy * force;
      };
      const repel = (squared) => (spacing * spacing) / squared;
      for (let a = 0; a < nodes.length; a++) for (let b = 0; b < a; b++) push(nodes[a], nodes[b], repel);
      for (const { from, to } of edges) push(from, to, (squared) => -Math.sqrt(squared) / spacing);
      const longest = spacing * (1 - step / SETTLING_STEPS);
      for (const node of nodes) {
        const scale = Math.min(1, longest / Math.hypot(node.fx, node.fy));
        node.x += node.fx * scale;
        node.y += node.fy * scale;
      }
    }
  }

  class Graph {
    constructor(holder) {
      const drawing = JSON.parse(holder.dataset.drawing);
      delete holder.dataset.drawing;
      this.svg = holder.querySelector('svg');
      this.about = holder.querySelector('.about');
      this.nodes = drawing.nodes.map((node) => ({ ...node, neighbours: new Set() }));
      const byId = new Map(this.nodes.map((node) => [node.id, node]));
      this.edges = drawing.edges.map((edge) => ({ from: byId.get(edge.from), to: byId.get(edge.to) }));
      for (const { from, to } of this.edges) {
        from.neighbours.add(to);
        to.neighbours.add(from);
      }
      this.fragments = this.nodes.filter((node) => node.kind === 'fragment').sort((a, b) => b.weight - a.weight);
      layOut(this.nodes, this.edges);
      this.build();
      this.fit();
      this.listen(holder.querySelector('input'));
      this.choose(byId.get(new URLSearchParams(location.search).get('node')));
    }

    build() {
      for (const edge of this.edges) edge.element = this.svg.appendChild(shape('line', {}));
      const layer = (node) => ['entry', 'fragment', 'project'].indexOf(node.kind);
      for (const node of this.nodes.toSorted((a, b) => layer(a) - layer(b))) {
        const isEntry = node.kind === 'entry';
        const radius = isEntry ? 4.5 : Math.min(15, 4 + 2 * Math.sqrt(node.weight));
        node.element = shape('g', { class: `node ${node.kind}`, role: 'button', tabindex: isEntry ? -1 : 0 },
          shape('title', {}, node.label), shape('circle', { r: radius }));
        node.radius = radius;
        if (!isEntry) node.text = node.element.appendChild(shape('text', { y: radius + 13 }, node.label.slice(0, 28)));
        this.svg.append(node.element);
      }
    }

    fit() {
      const { width, height } = this.svg.getBoundingClientRect();
      const [left, right, top, bottom] = ['x', 'y'].flatMap((axis) => {
        const values = this.nodes.map((node) => node[axis]);
        return [Math.min(...values), Math.max(...values)];
      });
      this.zoom = Math.min(2, (width - 90) / (right - left), (height - 70) / (bottom - top));
      this.x = width / 2 - (this.zoom * (left + right)) / 2;
      this.y = height / 2 - (this.zoom * (top + bottom)) / 2;
      this.paint();
    }

    // Zooming moves the nodes and keeps their size, so that it untangles the labels.
    paint() {
      const x = (node) => this.x + node.x * this.zoom;
      const y = (node) => this.y + node.y * this.zoom;
      for (const node of this.nodes) node.element.setAttribute('transform', `translate(${x(node)} ${y(node)})`);
      for (const { from, to, element } of this.edges) {
        for (const [name, value] of Object.entries({ x1: x(from), y1: y(from), x2: x(to), y2: y(to) })) {
          element.setAttribute(name, value);
        }
      }
      // A label is left out where it would cover that of a weightier node.
      const placed = [];
      for (const node of [...this.nodes.filter(({ kind }) => kind === 'project'), ...this.fragments]) {
        const box = { x: x(node), y: y(node) + node.radius, half: 3.5 * node.text.textContent.length };
        const fits = placed.every((other) => Math.abs(other.y - box.y) > 14 || Math.abs(other.x - box.x) > other.half + box.half);
        node.text.classList.toggle('crowded', !fits);
        if (fits) placed.push(box);
      }
    }

    zoomAround(factor, x, y) {
      this.x = x - (x - this.x) * factor;
      this.y = y - (y - this.y) * factor;
      this.zoom *= factor;
      this.paint();
    }

    listen(finder) {
      const { svg } = this;
      const nodeOf = (event) => this.nodes.find((node) => node.element.contains(event.target));
      svg.onpointerdown = (down) => {
        const node = nodeOf(down);
        let last = down;
        svg.setPointerCapture(down.pointerId);
        svg.onpointermove = (move) => {
          const moved = node ?? this;
          const scale = node ? this.zoom : 1;
          moved.x += (move.clientX - last.clientX) / scale;
          moved.y += (move.clientY - last.clientY) / scale;
          last = move;
          this.paint();
        };
        svg.onpointerup = svg.onpointercancel = () => {
          svg.onpointermove = null;
          if (Math.hypot(last.clientX - down.clientX, last.clientY - down.clientY) < 4) this.choose(node);
        };
      };
      svg.onwheel = (event) => {
        event.preventDefault();
        const box = svg.getBoundingClientRect();
        this.zoomAround(Math.exp(-event.deltaY / 400), event.clientX - box.left, event.clientY - box.top);
      };
      svg.onkeydown = (event) => {
        const factor = { '+': 1.25, '=': 1.25, '-': 0.8 }[event.key];
        if (factor) this.zoomAround(factor, svg.clientWidth / 2, svg.clientHeight / 2);
        if (event.key === 'Enter') this.choose(nodeOf(event));
        if (event.key === 'Escape') this.choose();
      };
      finder.oninput = () => this.find(finder.value.trim().toLowerCase());
      new ResizeObserver(() => this.fit()).observe(svg);
    }

    find(words) {
      if (!words) return this.choose();
      const found = this.nodes.filter((node) => node.label.toLowerCase().includes(words));
      this.light(new Set(found));
      this.describe(found.length ? 'Found' : 'No node holds that', found);
    }

    choose(node) {
      const address = new URL(location);
      if (node) address.searchParams.set('node', node.id);
      else address.searchParams.delete('node');
      history.replaceState(null, '', address);
      for (const other of this.nodes) other.element.classList.toggle('chosen', other === node);
      this.light(node && new Set([node, ...node.neighbours]));
      if (!node) return this.describe('Named most', this.fragments.slice(0, 12));
      const [path, field, value] = {
        entry: ['item', 'id', node.id],
        project: ['project', 'project', node.label],
        fragment: ['./', 'q', node.label],
      }[node.kind];
      const href = `${path}?${new URLSearchParams({ [field]: value })}`;
      this.describe(node.label, [...node.neighbours],
        make('a', { href }, node.kind === 'fragment' ? 'Search for it' : `Open the ${node.type}`));
    }

    light(lit) {
      for (const node of this.nodes) node.element.classList.toggle('faded', Boolean(lit) && !lit.has(node));
      for (const { from, to, element } of this.edges) {
        element.classList.toggle('faded', Boolean(lit) && !(lit.has(from) && lit.has(to)));
      }
    }

    describe(heading, nodes, ...more) {
      const hadFocus = this.about.contains(document.activeElement);
      const buttons = nodes.map((node) => make('button', { className: 'quiet', onclick: () => this.choose(node) }, node.label));
      this.about.replaceChildren(make('h2', {}, heading), ...more, ...buttons);
      if (hadFocus) this.about.querySelector('a, button')?.focus();
    }
  }

  document.addEventListener('shown', () => {
    const holder = document.querySelector('.graph[data-drawing]');
    if (holder) new Graph(holder);
  });
})();
