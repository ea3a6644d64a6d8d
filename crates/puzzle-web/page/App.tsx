import type { JSX } from "preact";
import { Help } from "./dialogs/Help";
import { Levels } from "./dialogs/Levels";
import { Open } from "./dialogs/Open";
import { Share } from "./dialogs/Share";
import icon from "./icon.svg";
import { Analyze } from "./screens/Analyze";
import { Design } from "./screens/Design";
import { Play } from "./screens/Play";
import { Teach } from "./screens/Teach";
import { dialog, isDark, type Screen, screen, toggleTheme } from "./state/settings";
import { Button } from "./ui/controls";
import { Messages } from "./ui/Messages";

const SCREENS = { play: Play, analyze: Analyze, design: Design, teach: Teach };
const DIALOGS = { levels: Levels, open: Open, share: Share, help: Help };

export function App(): JSX.Element {
  const [Shown, Over] = [SCREENS[screen.value], dialog.value && DIALOGS[dialog.value]];
  return (
    <>
      <header class="bar">
        <span class="brand">
          <img src={icon} alt="" /> puzzle
        </span>
        <nav>
          {(Object.keys(SCREENS) as Screen[]).map((name) => (
            <button key={name} type="button" aria-current={name === screen.value} onClick={() => (screen.value = name)}>
              {name.charAt(0).toUpperCase() + name.slice(1)}
            </button>
          ))}
        </nav>
        <div class="menu">
          <Button icon="levels" label="Levels" shortcut="L" onClick={() => (dialog.value = "levels")}>
            Levels
          </Button>
          <Button icon="open" label="Open" onClick={() => (dialog.value = "open")}>
            Open
          </Button>
          <Button icon="share" label="Share" onClick={() => (dialog.value = "share")}>
            Share
          </Button>
          <Button icon="theme" label={isDark.value ? "Light theme" : "Dark theme"} onClick={toggleTheme} />
          <Button icon="help" label="Help" onClick={() => (dialog.value = "help")} />
        </div>
      </header>
      <Shown />
      {Over && <Over />}
      {dialog.value !== "open" && <Messages />}
    </>
  );
}
