import type { JSX } from "preact";
import { dismiss, messages } from "../state/messages";
import { Button } from "./controls";

export function Messages(): JSX.Element {
  return (
    <div class="messages" role="alert">
      {messages.value.map((message) => (
        <div key={message} class={message.isError ? "message error" : "message"}>
          <div>
            <strong>{message.text}</strong>
            {message.details?.map((notice) => (
              <div key={notice}>
                <p>{notice.message}</p>
                {notice.excerpt && <pre>{notice.excerpt}</pre>}
              </div>
            ))}
          </div>
          <Button icon="close" label="Dismiss" onClick={() => dismiss(message)} />
        </div>
      ))}
    </div>
  );
}
