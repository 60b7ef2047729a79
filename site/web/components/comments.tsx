import { post } from "../api.ts";
import { date } from "../format.ts";
import { useAction, useList, useSession } from "../hooks.ts";
import { signInPath } from "../router.ts";
import { Form, Listed, Notice } from "./basics.tsx";

interface Comment {
  id: number;
  author: string;
  body: string;
  created: number;
}

export function Comments({ answer }: { answer: number }) {
  const { user } = useSession();
  const comments = useList<Comment>(`/answers/${answer}/comments`);
  const deletion = useAction();

  async function add(fields: object, form: HTMLFormElement): Promise<void> {
    await post(`/answers/${answer}/comments`, fields);
    form.reset();
    // The new comment is the last, and may be the first of another page.
    comments.more();
  }

  function remove({ id, author }: Comment): void {
    if (!confirm(`Delete this comment by ${author}?`)) return;
    deletion.perform(() => post(`/comments/${id}/delete`).then(comments.reload));
  }

  return (
    <>
      <Listed from={comments} empty="No comments yet.">
        {(items) => (
          <ul class="rows comments">
            {items.map((comment) => (
              <li key={comment.id}>
                <small>
                  <b>{comment.author}</b> · {date(comment.created)}{" "}
                  {(user?.name === comment.author || user?.role === "moderator") && (
                    <button type="button" class="quiet" onClick={() => remove(comment)}>
                      Delete
                    </button>
                  )}
                </small>
                <p class="typed">{comment.body}</p>
              </li>
            ))}
          </ul>
        )}
      </Listed>
      {deletion.error && <Notice kind="bad">{deletion.error}</Notice>}
      {user ? (
        <Form label="New comment" submit={add}>
          <label>
            Your comment
            <textarea name="body" rows={3} required />
          </label>
          <button type="submit">Add comment</button>
        </Form>
      ) : (
        <p>
          <a href={signInPath()}>Sign in</a> to comment.
        </p>
      )}
    </>
  );
}
