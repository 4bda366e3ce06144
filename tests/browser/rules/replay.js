// Runs in the page: plays a game by the browser's rules, and reports what they say of each board.
async ({ settings, dealt, steps }) => {
  const names = ["board", "line", "legality", "advice", "collect"];
  const modules = await Promise.all(names.map((name) => importOwn(`rules/${name}.js`)));
  const rules = Object.assign({}, ...modules);
  const { variantOf } = await importOwn("rules/games.js");
  const game = variantOf(settings);

  let line = new rules.Line(game, settings.undo, rules.boardAsSeen(dealt, game.decks));
  return steps.map(({ probes, move, revealed }) => {
    const { board } = line;
    const refusal = (probe) => {
      try {
        line.check(probe);
        return null;
      } catch ({ reason, details }) {
        return [reason, details];
      }
    };
    const report = {
      board: [board.columns, board.faceDown, board.stock, board.waste, board.foundations],
      legal: rules.legalMoves(game, board),
      refusals: probes.map(refusal),
      best: rules.sources(board).map((source) => rules.bestMove(game, board, source)),
      safe: rules.safeMove(game, board),
      dead_end: rules.isDeadEnd(game, board),
      no_useful_move: rules.noUsefulMove(game, board),
    };
    line = line.after(move, revealed);
    return report;
  });
};
