/** Gives an agent a task, lets `choose` answer each of its questions, and kills it if it loops. */
export async function supervise(agent, task, choose) {
  let loop;
  agent.onDegenerateOutput((episode) => {
    loop = episode;
    void agent.kill();
  });

  // It may open with a question, such as whether to trust the folder.
  await agent.waitFor({ input: true });
  for (let prompt = await agent.getPrompt(); prompt; prompt = await agent.getPrompt()) {
    await agent.answerPrompt(choose(prompt));
    await agent.waitFor({ input: true });
  }

  let turn = await agent.submit(task);
  while (turn.prompt) {
    // `choose` must refuse a prompt that is `truncated`, since a part of its command may be out of sight.
    await agent.answerPrompt(choose(turn.prompt));
    turn = await agent.continueTurn();
  }
  if (loop) throw new Error(`It was killed, because it kept saying ${JSON.stringify(loop.pattern)}`);
  return turn;
}
