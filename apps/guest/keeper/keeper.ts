import type { Socket } from 'node:net';
import type { ShellSettings } from '../../core/terminal/keeper-files';
import type { Data, ViewerMessage } from '../../core/terminal/messages';
import type { TabNumber } from '../../core/terminal/wire';
import { Reports } from './reports';
import { Tab } from './tab';
import { Viewer } from './viewer';
import { Watchers } from './watchers';

/** The terminal's tabs, and the connections to them. */
export class Keeper {
  readonly watchers = new Watchers(() => [this.first, this.second].flatMap((tab) => tab?.copy() ?? []));
  private readonly reports = new Reports();
  private readonly first = this.newTab();
  private second?: Tab;
  private settings?: ShellSettings;
  private readonly viewers = new Map<Viewer, Tab>();

  /** Resolves once a prompt is up, or has been waited for long enough. */
  start(settings: ShellSettings): Promise<void> {
    this.settings = settings;
    return this.first.start(settings);
  }

  attach(socket: Socket, number: TabNumber): void {
    const tab = number === 1 ? this.first : this.second;
    if (!tab) return void socket.destroy();
    const viewer = new Viewer(socket, {
      onMessage: (message) => this.receive(viewer, message),
      onClose: () => this.unseat(viewer),
    });
    this.viewers.set(viewer, tab);
  }

  private newTab(): Tab {
    return new Tab({ onReport: (report) => this.reports.send(report), onChange: () => this.publish() });
  }

  private receive(viewer: Viewer, message: ViewerMessage | Data): void {
    const tab = this.viewers.get(viewer);
    if (!tab) return;
    if (message.type === 'detach') {
      this.unseat(viewer);
      this.reports.linger(viewer);
    } else if (message.type === 'second-tab') {
      if (message.open) this.openSecond();
      else this.closeSecond();
    } else {
      if (['view', 'data', 'run'].includes(message.type)) this.reports.prefer(viewer);
      tab.receive(viewer, message);
    }
    this.publish();
  }

  private unseat(viewer: Viewer): void {
    this.reports.leave(viewer);
    this.viewers.get(viewer)?.leave(viewer);
    this.viewers.delete(viewer);
  }

  private openSecond(): void {
    if (this.second || !this.settings) return;
    this.second = this.newTab();
    void this.second.start(this.settings);
  }

  private closeSecond(): void {
    const { second } = this;
    this.second = undefined;
    second?.close();
    for (const [viewer, tab] of this.viewers) {
      if (tab !== second) continue;
      this.unseat(viewer);
      viewer.end();
    }
  }

  private publish(): void {
    this.watchers.changed();
    const secondTab = Boolean(this.second);
    for (const [viewer, tab] of this.viewers) viewer.inform({ type: 'state', ...tab.state, secondTab });
    if (!this.first.busy && !this.second?.busy) this.reports.dismiss();
  }
}
