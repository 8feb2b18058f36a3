(* The checker of certificates. It need not be trusted: Theorems.v says what acceptance means. *)

From Coq Require Import String Bool List NArith ZArith MSetPositive.
From Stackloop Require Import Rules Orbits Independence.
Import ListNotations.
Local Open Scope N_scope.

(* The numbers of some pieces, and the turns after which they are back when alone on the board. *)
Definition cycle : Type := list nat * N.

Inductive outcome := Ends (end_turn : N) | Loops (tail period : N) (groups : list cycle).
Inductive verdict := Valid | Refused (reason : string).

Notation "'require' test 'otherwise' reason ; rest" := (if test then rest else Refused reason)
  (at level 200, reason at level 0, only parsing).

Definition state_eq_dec (s s' : state) : {s = s'} + {s <> s'}.
Proof. repeat decide equality. Defined.
Definition same_state (s s' : state) : bool := if state_eq_dec s s' then true else false.

Definition on_board (g : game) (line : Z) : bool :=
  ((1 <=? line) && (line <=? Z.of_nat (length (board g))))%Z.

Definition starts_properly (g : game) : bool :=
  let s := start g in
  let is_filled c h := existsb (fun q => stands_on c q && (height q =? h)%nat) s in
  let is_proper p := on_board g (fst (place p)) && on_board g (snd (place p)) &&
                     forallb (is_filled (place p)) (seq 0 (stack_size s (place p))) in
  (if list_eq_dec Nat.eq_dec (map number s) (order g) then true else false) &&
  negb (has_stack_of_four s) && forallb is_proper s.

Definition hold_each_piece_once (g : game) (groups : list cycle) : bool :=
  let listed := flat_map fst groups in
  forallb (holds listed) (order g) && (length listed =? length (order g))%nat.

Definition is_proper_cycle '((pieces, period) : cycle) : bool :=
  negb (length pieces =? 0)%nat && negb (period =? 0).

(* The group, alone from the state s, does not end the game, and is first back after its period. *)
Definition goes_round (g : game) (s : state) '((pieces, period) : cycle) : bool :=
  let first := only pieces s in
  let test t now := match turn g (Some now) with
                    | Some next => eqb (same_state next first) (N.succ t =? period)
                    | None => false
                    end in
  all_steps (step g) test period first.

(* One number for a cell at a moment. If two were equal by accident, a true certificate might be
   refused, but no false one accepted. None are, with under 16 rows, columns and pieces. *)
Definition key (phase : N) (i : nat) (c : cell) : positive :=
  N.succ_pos (16 * (16 * (16 * phase + N.of_nat i) + Z.to_N (fst c)) + Z.to_N (snd c)).

(* The cells that are held before a turn from the state s, and after each of its moves. *)
Definition keys (g : game) (phase : N) (s : state) : list positive :=
  flat_map (fun i => map (fun p => key phase i (place p)) (moves g (firstn i (order g)) s))
           (seq 0 (S (length (order g)))).

Definition all_keys (g : game) (common period : N) (s : state) : PositiveSet.t :=
  let add_turn t now held := fold_right PositiveSet.add held (keys g (t mod common) now) in
  fold_orbit (step g) add_turn period s PositiveSet.empty.

(* The groups hold no cell after the same move of turns that agree modulo their periods' gcd. *)
Definition never_meet (g : game) (s : state) (a b : cycle) : bool :=
  let common := N.gcd (snd a) (snd b) in
  let held := all_keys g common (snd a) (only (fst a) s) in
  let test t now := forallb (fun k => negb (PositiveSet.mem k held)) (keys g (t mod common) now) in
  all_steps (step g) test (snd b) (only (fst b) s).

Fixpoint all_pairs {A} (test : A -> A -> bool) (items : list A) : bool :=
  match items with
  | [] => true
  | first :: others => forallb (test first) others && all_pairs test others
  end.

(* In the state `before`, the group is not as it is one turn before it returns to the state s. *)
Definition is_off_cycle (g : game) (before s : state) '((pieces, period) : cycle) : bool :=
  negb (same_state (only pieces before) (N.iter (period - 1) (step g) (only pieces s))).

(* Both checks settle `proved_at` before they replay, so a limit on it is a limit on their work. *)
Definition check_ending (g : game) (end_turn : N) (answer : Z) (method : string) (proved_at : N) :=
  require (proved_at =? end_turn) otherwise "`end_turn` differs from `proved_at`";
  require (1 <=? end_turn) otherwise "`end_turn` is 0";
  match state_at g (end_turn - 1) with
  | None => Refused "the game ends before `end_turn`"
  | Some last =>
    match turn g (Some last) with
    | Some _ => Refused "the game is still going after `end_turn`"
    | None =>
      require (answer =? if (end_turn <=? 1000)%N then Z.of_N end_turn else -1)%Z
        otherwise "`judge_answer` is not what the judge expects";
      require (String.eqb method "play") otherwise "`method` is not `play`";
      Valid
    end
  end.

Definition check_loop (g : game) (tail period : N) (groups : list cycle)
                      (answer : Z) (method : string) (proved_at : N) :=
  let longest := fold_right N.max 0 (map snd groups) in
  require (hold_each_piece_once g groups) otherwise "the `groups` do not hold each piece once";
  require (forallb is_proper_cycle groups) otherwise "one of the `groups` is empty or has period 0";
  require (proved_at =? tail + longest)
    otherwise "`tail` plus the longest `period` of a group differs from `proved_at`";
  require (period =? lcm_of (map snd groups))
    otherwise "`period` is not the least common multiple of the groups' periods";
  match state_at g (tail - 1) with
  | None => Refused "the game ends within its `tail`"
  | Some before =>
    match (if tail =? 0 then Some before else turn g (Some before)) with
    | None => Refused "the game ends within its `tail`"
    | Some s =>
      require (forallb (goes_round g s) groups)
        otherwise "a group, alone from `tail` on, is not first back after its `period`";
      require (all_pairs (never_meet g s) groups) otherwise "two of the `groups` meet";
      require ((tail =? 0) || existsb (is_off_cycle g before s) groups)
        otherwise "the game is in its cycle before `tail`";
      require (answer =? -1)%Z otherwise "`judge_answer` is not -1";
      require (String.eqb method (if period =? longest then "hash" else "groups"))
        otherwise "`method` names another kind of proof";
      Valid
    end
  end.

Definition check (g : game) (claim : outcome) (answer : Z) (method : string) (proved_at : N) :=
  require (starts_properly g) otherwise "`game` does not start from a state";
  match claim with
  | Ends end_turn => check_ending g end_turn answer method proved_at
  | Loops tail period groups => check_loop g tail period groups answer method proved_at
  end.
