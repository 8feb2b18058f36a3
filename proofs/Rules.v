(* The game of Baekjoon 17780 and 17837, and what it means for it to end or to loop.

   To read this file: `f x y` applies f to x and y, and `fun x => ...` is a function with no name.
   `match` chooses by cases, with `_` for all others. An `option` is `Some x` or `None`.
   `=?`, `<?` and `<=?` compare, and `&&`, `||` and `negb` are "and", "or" and "not".
   `nat` and `N` are the numbers from 0 up, and `Z` (or `%Z`) the integers. Nothing overflows. *)

From Coq Require Import Bool List NArith ZArith.
Import ListNotations.

Inductive rule_set := P17780 | P17837.
Inductive colour := White | Red | Blue.
Inductive direction := Right | Left | Up | Down.

(* A pair: `fst` is the row and `snd` the column. The top left cell is (1, 1). *)
Definition cell : Type := Z * Z.

(* A piece's height is the number of pieces under it. `height p` is the height of p. *)
Record piece := Piece { number : nat; place : cell; height : nat; facing : direction }.
Definition state := list piece.

(* The board lists its rows from the top. The game may start from any state. *)
Record game := Game { rules : rule_set; board : list (list colour); start : state }.

(* Off the board counts as blue. `nth i list d` is item i, from 0, or d if there is none. *)
Definition colour_at (g : game) '((row, column) : cell) : colour :=
  if ((row <? 1) || (column <? 1))%Z then Blue
  else nth (Z.to_nat (column - 1)) (nth (Z.to_nat (row - 1)) (board g) []) Blue.

Definition is_blue (c : colour) : bool := match c with Blue => true | _ => false end.

Definition opposite (d : direction) : direction :=
  match d with Right => Left | Left => Right | Up => Down | Down => Up end.

Definition next_cell '((row, column) : cell) (d : direction) : cell :=
  match d with
  | Right => (row, column + 1) | Left => (row, column - 1)
  | Up => (row - 1, column)    | Down => (row + 1, column)
  end%Z.

Definition stands_on (c : cell) (p : piece) : bool :=
  ((fst (place p) =? fst c) && (snd (place p) =? snd c))%Z.

(* How many pieces stand on a cell. `filter` keeps the items that pass a test. *)
Definition stack_size (s : state) (c : cell) : nat := length (filter (stands_on c) s).

(* Under 17837 every piece moves, and under 17780 only one at the bottom of its stack. *)
Definition may_move (g : game) (mover : piece) : bool :=
  match rules g with P17837 => true | P17780 => height mover =? 0 end.

(* If the next cell is blue, the mover alone reverses its direction. *)
Definition new_facing (g : game) (mover : piece) : direction :=
  if is_blue (colour_at g (next_cell (place mover) (facing mover))) then opposite (facing mover)
  else facing mover.

(* What becomes of the piece p of the state s, when the mover heads for a cell of some colour.
   Unless that is blue too, the mover and all above it land on top of whatever is there. On red
   they land in reverse order: the moving pieces that were above p come to lie under it. *)
Definition after_move (s : state) (mover : piece) (heading : direction) (to : cell)
                      (ground : colour) (p : piece) : piece :=
  let faces := if number p =? number mover then heading else facing p in
  if stands_on (place mover) p && (height mover <=? height p) && negb (is_blue ground) then
    let moving_under := match ground with
                        | Red => stack_size s (place mover) - 1 - height p
                        | _ => height p - height mover
                        end in
    Piece (number p) to (stack_size s to + moving_under) faces
  else Piece (number p) (place p) (height p) faces.

(* The move of piece n. `find` looks for an item of a list, and `map` changes every item. *)
Definition move (g : game) (s : state) (n : nat) : state :=
  match find (fun p => number p =? n) s with
  | Some mover =>
    let heading := new_facing g mover in
    let to := next_cell (place mover) heading in
    if may_move g mover then map (after_move s mover heading to (colour_at g to)) s else s
  | None => s
  end.

(* Some piece has three or more under it. *)
Definition has_stack_of_four (s : state) : bool := existsb (fun p => 3 <=? height p) s.

(* These pieces move in order. The game ends the moment that a stack holds four or more, even in
   the middle of a turn. From here on, `None` stands for a game that has ended. *)
Fixpoint play (g : game) (numbers : list nat) (s : state) : option state :=
  match numbers with
  | [] => Some s
  | n :: later => let s' := move g s n in if has_stack_of_four s' then None else play g later s'
  end.

(* In a turn, pieces 1 to K move. `seq a k` is the k numbers from a up. *)
Definition order (g : game) : list nat := seq 1 (length (start g)).
Definition turn (g : game) (before : option state) : option state :=
  match before with Some s => play g (order g) s | None => None end.

(* The state after t turns: `N.iter t f x` applies f to x, t times over. *)
Definition state_at (g : game) (t : N) : option state := N.iter t (turn g) (Some (start g)).

(* The rest are claims. `/\` is "and", `\/` is "or", `->` is "implies", `<>` is "differs from".

   A start has pieces 1 to K in order, on the board, in stacks of at most three, and each height
   that a stack should have is held by one of its pieces. *)
Definition has_proper_start (g : game) : Prop :=
  map number (start g) = order g /\ has_stack_of_four (start g) = false /\
  forall p, In p (start g) ->
    (1 <= fst (place p) <= Z.of_nat (length (board g)) /\
     1 <= snd (place p) <= Z.of_nat (length (board g)))%Z /\
    forall h, h < stack_size (start g) (place p) ->
      exists q, In q (start g) /\ place q = place p /\ height q = h.

Local Open Scope N_scope.

Definition ends_on (g : game) (t : N) : Prop :=
  state_at g t = None /\ forall earlier, earlier < t -> state_at g earlier <> None.

Definition loops_for_ever (g : game) : Prop := forall t, state_at g t <> None.

Definition repeats (g : game) (t p : N) : Prop := 1 <= p /\ state_at g t = state_at g (t + p).

(* No repeat begins sooner than the tail, and none is shorter than the period. *)
Definition has_tail_and_period (g : game) (tail period : N) : Prop :=
  repeats g tail period /\ forall t p, repeats g t p -> tail <= t /\ period <= p.

(* The judge wants the turn on which the game ends, or -1 if it is still going after turn 1000. *)
Definition judge_expects (g : game) (answer : Z) : Prop :=
  (exists t, ends_on g t /\ t <= 1000 /\ answer = Z.of_N t) \/
  (state_at g 1000 <> None /\ answer = (-1)%Z).
