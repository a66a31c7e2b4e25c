// The server makes the pages; this adds behaviour to what they mark:
//
//   form[data-live]      reloads #results as it is filled in, and keeps the address in step
//   form[method=post]    is sent with the CSRF token; a refusal is shown in it, and its text kept
//   a[data-dialog]       shows the page that it leads to in a dialog
//   details[data-load]   fetches its steps when it is first unfolded
//   [data-follow]        is reloaded every few seconds while it is in sight and not in use
//   [data-entry]         is a stop for j, k and the arrows
//   [data-tick-all]      ticks every box of the form that it belongs to
//   [data-copy]          gets a button that copies its text
//   [data-card]          can be dragged onto a [data-column], and beside another card
//   [data-language]      has its .line elements highlighted as one text
'use strict';

(() => {
  const root = document.documentElement;
  if (localStorage.theme) root.dataset.theme = localStorage.theme;

  const one = (selector, within = document) => within.querySelector(selector);
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const meta = (name) => one(`meta[name="${name}"]`).content;
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  // The page of one user lives below a random path; see LocalPage.
  const FOLDER = /^\/~[\w-]+/;
  const home = () => one('link[rel=home]').getAttribute('href');
  const UNREACHABLE = 'Recollect does not answer. If it was stopped, start it and open the address that it prints.';

  // Fetching pages

  async function fetchPage(address, signal) {
    const response = await fetch(address, { signal }).catch((error) => {
      throw signal?.aborted ? error : new Error(UNREACHABLE);
    });
    if (response.redirected) location.assign(response.url);
    if (!response.headers.get('Content-Type')?.startsWith('text/html')) throw await refusal(response);
    const page = new DOMParser().parseFromString(await response.text(), 'text/html');
    if (!response.ok) throw new Error(one('#reason', page).textContent);
    return page;
  }

  async function refusal(response) {
    const reply = await response.json().catch(() => ({}));
    const error = new Error(reply.error ?? `The server refused with status ${response.status}.`);
    return Object.assign(error, { isConflict: response.status === 409 });
  }

  function swap(selector, page) {
    const fresh = one(selector, page);
    one(selector).replaceChildren(...fresh.childNodes);
    enhance(one(selector));
  }

  let toastTimer;
  function toast(message) {
    one('#toast').textContent = message;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => one('#toast').replaceChildren(), 3000 + 50 * message.length);
  }

  const complain = (error) => error.name === 'AbortError' || toast(error.message);

  // Search as you type

  let typingTimer;
  let latestSearch;

  async function search(form) {
    clearTimeout(typingTimer);
    latestSearch?.abort();
    latestSearch = new AbortController();
    const query = String(new URLSearchParams([...new FormData(form)].filter(([, value]) => value)));
    const address = form.getAttribute('action') + (query && `?${query}`);
    const page = await fetchPage(address, latestSearch.signal);
    history.replaceState(null, '', address);
    document.title = page.title;
    swap('#results', page);
    swap('#notices', page);
  }

  document.addEventListener('input', ({ target }) => {
    if (target.matches('[data-tick-all]')) {
      for (const box of target.form.elements) if (box.type === 'checkbox') box.checked = target.checked;
    } else if (target.form?.matches('[data-live]')) {
      clearTimeout(typingTimer);
      typingTimer = setTimeout(() => search(target.form).catch(complain), 120);
    }
  });

  async function follow() {
    const list = one('[data-follow]');
    if (!list) return;
    if (!document.hidden && !list.matches(':hover, :focus-within')) {
      try {
        swap('#results', await fetchPage(location.href));
        one('#notices').replaceChildren();
      } catch (error) {
        one('#notices').replaceChildren(make('p', { className: 'notice' }, `${error.message} Still trying.`));
      }
    }
    setTimeout(follow, 3000);
  }

  // Changes

  // A sending keeps its key until an answer says what became of it, so a second try repeats nothing.
  const keys = new WeakMap();

  async function post(form, fields) {
    if (!keys.has(form)) keys.set(form, crypto.getRandomValues(new Uint32Array(4)).join('-'));
    const response = await fetch(form.getAttribute('action'), {
      method: 'POST',
      headers: { 'X-CSRF-Token': meta('csrf-token'), 'Idempotency-Key': keys.get(form) },
      body: new URLSearchParams(fields),
    }).catch(() => {
      throw new Error(UNREACHABLE);
    });
    if (response.status >= 400 && response.status < 500) keys.delete(form);
    if (!response.ok) throw await refusal(response);
    const done = await response.json();
    keys.delete(form);
    return done;
  }

  // What each field of an editor held when it was last known to agree with the server.
  const saved = new WeakMap();
  const fieldsOf = (form) => all('textarea, select, input:not([type=hidden])', form);
  const stateOf = (field) => field.type === 'checkbox' ? 'checked' : 'value';
  const valueOf = (field) => field[stateOf(field)];
  const isEdited = (field) => saved.has(field) && saved.get(field) !== valueOf(field);
  const markSaved = (form) => fieldsOf(form).forEach((field) => saved.set(field, valueOf(field)));
  const hasDraft = () => all('dialog[open] form, main .editor form').flatMap(fieldsOf).some(isEdited);

  addEventListener('beforeunload', (event) => hasDraft() && event.preventDefault());

  // A change moves another button under the pointer, which the rest of a double click must not press.
  const DOUBLE_CLICK_MILLIS = 700;
  const lastPress = { x: 0, y: 0, guardedUntil: 0 };

  document.addEventListener('click', (event) => {
    const isNear = Math.hypot(event.clientX - lastPress.x, event.clientY - lastPress.y) < 10;
    if (event.detail > 0 && isNear && Date.now() < lastPress.guardedUntil) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      Object.assign(lastPress, { x: event.clientX, y: event.clientY, guardedUntil: 0 });
    }
  }, true);

  async function refresh() {
    const stop = all('main [data-entry]').indexOf(document.activeElement.closest('li')?.querySelector('[data-entry]'));
    lastPress.guardedUntil = Infinity;
    const page = await fetchPage(location.href).finally(() => (lastPress.guardedUntil = Date.now() + DOUBLE_CLICK_MILLIS));
    const ticked = new Set(all('main [data-entry]:checked').map((box) => box.value));
    swap('main', page);
    const entries = all('main [data-entry]');
    for (const box of entries) if (ticked.has(box.value)) box.checked = true;
    entries[Math.min(stop, entries.length - 1)]?.focus({ preventScroll: true });
  }

  async function finish(done, form) {
    markSaved(form);
    if (done.secret) {
      const close = make('button', { type: 'button' }, 'Done');
      close.dataset.cancel = '';
      const secret = make('pre', { className: 'output', id: 'secret' }, done.secret);
      secret.dataset.copy = '';
      const shown = make('div', {}, make('p', {}, done.message), secret, make('div', { className: 'buttons' }, close));
      form.replaceWith(shown);
      enhance(shown);
      // The first token signs this browser out, so the page behind waits until it has been copied.
      one('#dialog').addEventListener('close', () => refresh().catch(complain), { once: true });
    } else if (done.go || form.closest('main .editor')) {
      sessionStorage.message = done.message;
      location.assign(done.go ?? one('.menu [aria-current]').href);
    } else {
      one('#dialog').close();
      toast(await refresh().then(() => done.message, (error) => `${done.message}\n${error.message}`));
    }
  }

  // Shows what the other edit changed, and takes it over in the fields that were left alone. With its
  // version taken too, saving again is a choice.
  async function compare(form, problem) {
    const page = await fetchPage(form.closest('dialog')?.dataset.address ?? location.href);
    const theirs = one('.editor form', page);
    for (const field of fieldsOf(theirs)) {
      const mine = form.elements[field.name];
      const now = valueOf(field);
      if (now === saved.get(mine)) continue;
      const name = one('span', field.closest('label')).textContent;
      const shown = typeof now === 'boolean' ? (now ? 'Yes' : 'No') : now;
      problem.append(make('strong', {}, `${name}, as it is now`), make('pre', { className: 'output' }, shown));
      if (!isEdited(mine)) mine[stateOf(mine)] = now;
      saved.set(mine, now);
    }
    problem.append(make('p', {}, 'What you changed is kept, and the rest is up to date. Save again, or cancel.'));
    form.elements.version.value = theirs.elements.version.value;
  }

  async function send(form, fields) {
    if (form.ariaBusy) return;
    form.ariaBusy = 'true';
    one('.problem', form)?.remove();
    try {
      await finish(await post(form, fields), form);
    } catch (error) {
      if (form.closest('.editor')) {
        const problem = make('div', { className: 'problem', role: 'alert' }, make('p', {}, error.message));
        if (error.isConflict) await compare(form, problem).catch((gone) => problem.append(gone.message));
        form.prepend(problem);
        problem.scrollIntoView({ block: 'nearest' });
      } else {
        await refresh().catch(() => {});
        toast(error.message);
      }
    } finally {
      form.ariaBusy = null;
    }
  }

  document.addEventListener('submit', (event) => {
    const form = event.target;
    if (form.matches('[data-live]')) {
      event.preventDefault();
      search(form).then(() => one('#results [data-entry]')?.focus(), complain);
    } else if (form.getAttribute('method') === 'post') {
      event.preventDefault();
      send(form, new FormData(form, event.submitter));
    }
  });

  async function openDialog(address) {
    const dialog = one('#dialog');
    const content = one('main .editor', await fetchPage(address));
    dialog.replaceChildren(content);
    dialog.dataset.address = address;
    dialog.ariaLabel = one('h1', content).textContent;
    enhance(dialog);
    if (!dialog.open) dialog.showModal();
  }

  function switchTheme() {
    const now = root.dataset.theme ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light');
    localStorage.theme = root.dataset.theme = now === 'dark' ? 'light' : 'dark';
  }

  document.addEventListener('click', (event) => {
    const on = (selector) => event.target.closest(selector);
    if (on('a[data-dialog]') && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      openDialog(on('a').href).catch(complain);
    } else if (on('[data-cancel]')) {
      if (on('dialog')) on('dialog').close();
      else history.back();
    } else if (on('[data-theme-switch]')) {
      switchTheme();
    } else if (on('[data-keys]')) {
      one('#keys').showModal();
    }
  });

  let dragged;
  const columnUnder = ({ target }) => dragged && target.closest?.('[data-column]');
  document.addEventListener('dragstart', ({ target }) => (dragged = target.closest?.('[data-card]')));
  document.addEventListener('dragend', () => (dragged = undefined));
  document.addEventListener('dragover', (event) => columnUnder(event) && event.preventDefault());
  document.addEventListener('drop', (event) => {
    const column = columnUnder(event);
    if (!column) return;
    event.preventDefault();
    const cards = all('[data-card]', column);
    const below = cards.find((card) => {
      const { top, height } = card.getBoundingClientRect();
      return event.clientY < top + height / 2;
    });
    const neighbour = below ?? cards.at(-1);
    if (neighbour === dragged || below?.previousElementSibling === dragged) return;
    const form = one('.dropping', dragged);
    const place = { to: column.dataset.column, beside: neighbour?.dataset.card ?? '', after: below ? '' : 'yes' };
    send(form, [...new FormData(form), ...Object.entries(place)]);
  });

  // Folds and code

  async function loadSteps(fold) {
    const page = await fetchPage(fold.dataset.load);
    delete fold.dataset.load;
    one('.steps', fold).replaceWith(one('.steps', page));
    enhance(fold);
  }

  document.addEventListener('toggle', ({ target }) => target.open && target.dataset.load && loadSteps(target).catch(complain), true);

  // The highlighter is larger than all the rest, so it is fetched when code first comes into sight.
  let highlighter;
  const inSight = new IntersectionObserver((sightings) => {
    for (const { target: code } of sightings.filter((sighting) => sighting.isIntersecting)) {
      inSight.unobserve(code);
      highlighter ??= new Promise((onload) => document.head.append(make('script', { src: meta('highlighter'), onload })));
      highlighter.then(() => highlight(code));
    }
  }, { rootMargin: '400px' });

  function highlight(block) {
    const language = block.dataset.language ?? block.className.replace('language-', '');
    if (!hljs.getLanguage(language)) return;
    if (!block.dataset.language) return hljs.highlightElement(block);
    // A string or a comment may span lines, so they are read as one text and then dealt out again.
    const lines = all('.line code', block);
    const whole = make('code', { className: `language-${language}` }, lines.map((line) => line.textContent).join('\n'));
    hljs.highlightElement(whole);
    lines.forEach((line) => line.replaceChildren());
    const texts = document.createTreeWalker(whole, NodeFilter.SHOW_TEXT);
    for (let at = 0; texts.nextNode(); at--) {
      const { data, parentElement } = texts.currentNode;
      const className = parentElement === whole ? '' : parentElement.className;
      for (const part of data.split('\n')) lines[at++].append(make('span', { className }, part));
    }
  }

  function enhance(within) {
    all('pre > code[class^="language-"], [data-language]', within).forEach((code) => inSight.observe(code));
    all('.editor form', within).forEach(markSaved);
    // Browsers offer the clipboard on loopback and over HTTPS only.
    for (const block of navigator.clipboard ? all('[data-copy]', within) : []) {
      const onclick = ({ target }) => navigator.clipboard.writeText(block.textContent).then(() => (target.textContent = 'Copied'));
      block.before(make('button', { type: 'button', className: 'copy', onclick }, 'Copy'));
    }
    document.dispatchEvent(new Event('shown'));
  }

  // Keyboard

  function step(by) {
    const entries = all('main [data-entry]');
    const next = entries.indexOf(document.activeElement) + by;
    const target = next < 0 ? one('.search-box input') : entries[next];
    target?.focus({ preventScroll: true });
    target?.scrollIntoView({ block: 'center' });
  }

  let previousKey;
  document.addEventListener('keydown', (event) => {
    const { key, target } = event;
    const afterG = previousKey === 'g';
    previousKey = key;
    const act = (action) => {
      event.preventDefault();
      action();
    };
    if (event.ctrlKey || event.metaKey || event.altKey) {
      if (key === 'Enter' && target.form) act(() => target.form.requestSubmit());
    } else if (key === 'Escape' && one('#dialog[open]') && hasDraft()) {
      act(() => confirm('Discard what you typed?') && one('#dialog').close());
    } else if (target.matches('.search-box input')) {
      if (key === 'ArrowDown') act(() => step(1));
      if (key === 'Escape') act(() => target.blur());
    } else if (target.matches('textarea, select, input:not([type=checkbox])') || one('dialog[open]')) {
      previousKey = undefined;
    } else if (afterG) {
      all('.menu [data-key]').find((place) => place.dataset.key === key)?.click();
    } else if (key === '/') {
      act(() => (one('.search-box input') ? one('.search-box input').select() : location.assign(home())));
    } else if (key === 'j' || (key === 'ArrowDown' && target.matches('.rows [data-entry]'))) {
      act(() => step(1));
    } else if (key === 'k' || (key === 'ArrowUp' && target.matches('.rows [data-entry]'))) {
      act(() => step(-1));
    } else if (key === '?') {
      one('#keys').showModal();
    }
  });

  // Only this port's pages can read the storage, so it may hold the folder. With it, a plain address
  // and one from an earlier run both lead to their view.
  function keepToFolder() {
    const folder = home().match(FOLDER)?.[0];
    if (folder) {
      localStorage.folder = folder;
    } else if (one('.failure') && localStorage.folder && !location.pathname.startsWith(localStorage.folder)) {
      location.replace(localStorage.folder + location.pathname.replace(FOLDER, '') + location.search + location.hash);
    }
  }

  document.addEventListener('DOMContentLoaded', () => {
    keepToFolder();
    enhance(document);
    follow();
    for (const current of all('nav [aria-current]')) current.parentElement.scrollLeft = current.offsetLeft - 60;
    if (location.pathname === home() && !location.search) one('.search-box input')?.focus();
    if (sessionStorage.message) toast(sessionStorage.message);
    sessionStorage.removeItem('message');
  });
})();
