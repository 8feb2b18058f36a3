(* What each test of the checker establishes. *)

From Coq Require Import Bool List NArith ZArith MSetPositive Lia.
From Stackloop Require Import Rules Orbits Independence Checker.
Local Open Scope N_scope.

Lemma same_state_iff s s' : same_state s s' = true <-> s = s'.
Proof. unfold same_state. now destruct (state_eq_dec s s'). Qed.

Lemma starts_properly_sound g : starts_properly g = true -> has_proper_start g.
Proof.
  unfold starts_properly, on_board. rewrite !andb_true_iff, negb_true_iff, forallb_forall.
  intros [[numbered low] each]. split; [now destruct (list_eq_dec _ _ _)|]. split; [assumption|].
  intros p present%each. rewrite !andb_true_iff, !Z.leb_le, forallb_forall in present.
  destruct present as [inside filled]. split; [exact inside|]. intros h bound.
  destruct (proj1 (existsb_exists _ _) (filled h ltac:(apply in_seq; lia))) as (q & ? & found).
  rewrite andb_true_iff, stands_on_iff, Nat.eqb_eq in found. now exists q.
Qed.

Lemma stays_ended g t u : state_at g t = None -> t <= u -> state_at g u = None.
Proof.
  unfold state_at. intros ended later. replace u with (t + (u - t)) by lia.
  rewrite iter_plus, ended. apply (N.iter_invariant _ _ _ (fun x => x = None)); now intros; subst.
Qed.

Lemma state_at_positive g t : t <> 0 -> state_at g t = turn g (state_at g (t - 1)).
Proof. intros positive. unfold state_at. rewrite <- N.iter_succ. f_equal. lia. Qed.

Lemma state_at_numbers g t : forall s, state_at g t = Some s -> map number s = map number (start g).
Proof.
  apply (N.iter_invariant t _ _ (fun x => forall s, x = Some s -> map number s = _)).
  - intros [before|] IH s; [|discriminate]. intros ->%play_moves. rewrite moves_numbers. auto.
  - now intros s [= <-].
Qed.

Lemma hold_each_piece_once_sound g groups :
  hold_each_piece_once g groups = true -> covers (map fst groups) (order g).
Proof.
  unfold hold_each_piece_once. rewrite andb_true_iff, forallb_forall. intros [each _] n present.
  apply each, existsb_exists in present as (m & (c & ? & ?)%in_flat_map & ?).
  exists (fst c). split; [now apply in_map|]. apply existsb_exists. now exists m.
Qed.

Lemma goes_round_sound g s c :
  snd c <> 0 -> goes_round g s c = true ->
  has_period (step g) (only (fst c) s) (snd c) /\
  forall t, turn g (Some (N.iter t (step g) (only (fst c) s))) <> None.
Proof.
  destruct c as [pieces period]. simpl. set (first := only pieces s). intros positive tested.
  assert (each : forall t, t < period ->
    play g (order g) (N.iter t (step g) first) <> None /\
    (N.iter (N.succ t) (step g) first = first <-> N.succ t = period)).
  { intros t bound. apply all_steps_sound with (t := t) in tested; [|assumption].
    destruct (play _ _ _) as [next|] eqn:played; [|discriminate]. split; [discriminate|].
    apply play_moves in played as ->. apply eqb_prop in tested.
    rewrite N.iter_succ, <- same_state_iff, <- N.eqb_eq, <- tested. reflexivity. }
  assert (back : N.iter period (step g) first = first).
  { rewrite <- (N.succ_pred period positive). apply each; lia. }
  split.
  - apply first_return_is_period; [assumption..|]. intros t bound.
    replace t with (N.succ (t - 1)) by lia. intros early%each; lia.
  - intros t. rewrite (iter_mod _ period) by assumption. now apply each, N.mod_lt.
Qed.

Lemma in_keys g phase t i s p :
  (i <= length (order g))%nat -> In p (moment g t i s) ->
  In (key phase i (place p)) (keys g phase (N.iter t (step g) s)).
Proof.
  intros bound present. apply in_flat_map. exists i. split; [apply in_seq; lia|].
  apply in_map_iff. now exists p.
Qed.

Lemma in_all_keys g common period s t k :
  t < period -> In k (keys g (t mod common) (N.iter t (step g) s)) ->
  PositiveSet.In k (all_keys g common period s).
Proof.
  assert (added : forall l held, In k l \/ PositiveSet.In k held ->
                                 PositiveSet.In k (fold_right PositiveSet.add held l)).
  { induction l as [|k' l IH]; simpl; intros held; [tauto|].
    rewrite PositiveSet.add_spec. specialize (IH held). intuition. }
  unfold all_keys. induction period as [|n IH] using N.peano_ind; [lia|]. intros bound present.
  rewrite fold_orbit_succ. apply added.
  destruct (N.eq_dec t n) as [<-|]; [now left|]. right. apply IH; [lia|assumption].
Qed.

Lemma never_meet_sound g s a b t i :
  snd a <> 0 -> has_period (step g) (only (fst a) s) (snd a) ->
  snd b <> 0 -> has_period (step g) (only (fst b) s) (snd b) ->
  never_meet g s a b = true -> (i <= length (order g))%nat ->
  share_no_cell (moment g t i (only (fst a) s)) (moment g t i (only (fst b) s)).
Proof.
  intros a_positive a_period b_positive b_period tested bound p q ours theirs meeting.
  unfold moment in ours, theirs.
  rewrite (iter_mod _ (snd a)) in ours by (assumption || apply a_period, N.divide_refl).
  rewrite (iter_mod _ (snd b)) in theirs by (assumption || apply b_period, N.divide_refl).
  apply all_steps_sound with (t := t mod snd b) in tested; [|now apply N.mod_lt].
  rewrite forallb_forall in tested. specialize (tested _ (in_keys _ _ _ _ _ _ bound theirs)).
  apply negb_true_iff, not_true_iff_false in tested. apply tested.
  apply (in_all_keys _ _ _ _ (t mod snd a)); [now apply N.mod_lt|].
  rewrite <- meeting, !mod_mod_divisor by auto using N.gcd_divide_l, N.gcd_divide_r.
  now apply in_keys.
Qed.

Lemma all_pairs_sound {A} (test : A -> A -> bool) items a b :
  all_pairs test items = true -> In a items -> In b items ->
  a = b \/ test a b = true \/ test b a = true.
Proof.
  induction items as [|first others IH]; simpl; [easy|].
  rewrite andb_true_iff, forallb_forall. intros [? ?] [<-|?] [<-|?]; auto.
Qed.

(* The groups of an accepted loop, from the state s at its tail. *)
Section Loop.
  Variables (g : game) (groups : list cycle) (tail : N) (s : state).
  Hypothesis proper : has_proper_start g.
  Hypothesis at_tail : state_at g tail = Some s.
  Hypothesis each_once : hold_each_piece_once g groups = true.
  Hypothesis all_proper : forallb is_proper_cycle groups = true.
  Hypothesis all_round : forallb (goes_round g s) groups = true.
  Hypothesis all_apart : all_pairs (never_meet g s) groups = true.
  Let period := lcm_of (map snd groups).

  Lemma groups_cover : covers (map fst groups) (map number s).
  Proof.
    rewrite (state_at_numbers _ _ _ at_tail), (proj1 proper). now apply hold_each_piece_once_sound.
  Qed.

  Lemma group_period_positive c : In c groups -> snd c <> 0.
  Proof.
    intros listed%(proj1 (forallb_forall _ _) all_proper). destruct c.
    now apply andb_prop in listed as [_ ?%negb_true_iff%N.eqb_neq].
  Qed.

  Lemma period_positive : period <> 0.
  Proof. apply lcm_of_positive. now intros (c & ? & ?%group_period_positive)%in_map_iff. Qed.

  Lemma group_goes_round c : In c groups ->
    has_period (step g) (only (fst c) s) (snd c) /\
    forall t, turn g (Some (N.iter t (step g) (only (fst c) s))) <> None.
  Proof.
    intros listed. apply goes_round_sound; [now apply group_period_positive|].
    now apply (proj1 (forallb_forall _ _) all_round).
  Qed.

  Lemma groups_independent t :
    N.iter t (turn g) (Some s) = Some (N.iter t (step g) s) /\
    forall group, In group (map fst groups) ->
      only group (N.iter t (step g) s) = N.iter t (step g) (only group s).
  Proof.
    apply groups_that_never_meet_are_independent; [exact groups_cover| |].
    - intros group u (c & <- & listed)%in_map_iff. now apply group_goes_round.
    - intros u i bound ? ? (a & <- & a_listed)%in_map_iff (b & <- & b_listed)%in_map_iff.
      destruct (group_goes_round a a_listed), (group_goes_round b b_listed).
      destruct (all_pairs_sound _ _ a b all_apart a_listed b_listed) as [->|[tested|tested]].
      + now left.
      + right. apply never_meet_sound; auto using group_period_positive.
      + right. intros p q ours theirs. apply not_eq_sym. revert theirs ours.
        apply never_meet_sound; auto using group_period_positive.
  Qed.

  Lemma after_tail t : state_at g (tail + t) = Some (N.iter t (step g) s).
  Proof. unfold state_at in *. rewrite iter_plus, at_tail. apply groups_independent. Qed.

  Lemma never_ends : loops_for_ever g.
  Proof.
    intros t ended. apply stays_ended with (u := tail + t) in ended; [|lia].
    now rewrite after_tail in ended.
  Qed.

  Lemma whole_period : has_period (turn g) (state_at g tail) period.
  Proof.
    intros t. destruct (groups_independent t) as [played parts].
    unfold period. rewrite at_tail, played, lcm_of_divides. split.
    - intros [= back] p (c & <- & listed)%in_map_iff. apply (group_goes_round c listed).
      rewrite <- parts, back; auto using in_map.
    - intros divides. f_equal. apply (equal_by_groups (map fst groups)); rewrite ?steps_numbers.
      + exact groups_cover.
      + reflexivity.
      + intros group (c & <- & listed)%in_map_iff. rewrite parts by now apply in_map.
        now apply (group_goes_round c listed), divides, in_map.
  Qed.

  Lemma no_sooner_repeat before :
    tail <> 0 -> existsb (is_off_cycle g before s) groups = true ->
    Some before <> state_at g (tail - 1 + period).
  Proof.
    intros positive (c & listed & off)%existsb_exists. pose proof period_positive.
    replace (tail - 1 + period) with (tail + (period - 1)) by lia.
    rewrite after_tail. intros [= ->].
    assert (same : only (fst c) (N.iter (period - 1) (step g) s) =
                   N.iter (snd c - 1) (step g) (only (fst c) s)).
    { rewrite (proj2 (groups_independent _)) by now apply in_map.
      apply iter_before_multiple; [now apply group_goes_round| |assumption].
      apply (lcm_of_divides (map snd groups)); [apply N.divide_refl|now apply in_map]. }
    destruct c. apply same_state_iff in same. simpl in off, same. now rewrite same in off.
  Qed.

  Lemma least_tail_and_period before :
    state_at g (tail - 1) = Some before ->
    (tail =? 0) || existsb (is_off_cycle g before s) groups = true ->
    has_tail_and_period g tail period.
  Proof.
    intros before_tail tested. pose proof period_positive. split.
    - split; [lia|]. unfold state_at. rewrite iter_plus.
      symmetry. apply whole_period, N.divide_refl.
    - intros t p [? again]. apply (least_repeat (turn g) (Some (start g))); try assumption.
      + exact whole_period.
      + destruct (N.eqb_spec tail 0); [now left|right].
        fold (state_at g (tail - 1)). rewrite before_tail. now apply no_sooner_repeat.
  Qed.
End Loop.

(* Passes the next test of a checker that is known to accept, and names what that shows. *)
Tactic Notation "passed" hyp(accepted) ident(fact) :=
  match type of accepted with
  | match ?test with _ => _ end = Valid => destruct test eqn:fact; try discriminate accepted
  end.

Lemma check_ending_sound g t answer method proved_at :
  check_ending g t answer method proved_at = Valid -> ends_on g t /\ judge_expects g answer.
Proof.
  unfold check_ending. intros accepted.
  passed accepted bounded. passed accepted positive. passed accepted going.
  passed accepted ended. passed accepted answered. clear accepted.
  apply N.leb_le in positive. apply Z.eqb_eq in answered.
  assert (ending : ends_on g t).
  { split; [rewrite state_at_positive, going by lia; assumption|].
    intros earlier bound sooner. rewrite (stays_ended g earlier) in going; [easy..|lia]. }
  split; [assumption|]. destruct (N.leb_spec t 1000).
  - left. now exists t.
  - right. split; [now apply ending|assumption].
Qed.

Lemma check_loop_sound g tail period groups answer method proved_at :
  has_proper_start g -> check_loop g tail period groups answer method proved_at = Valid ->
  loops_for_ever g /\ has_tail_and_period g tail period /\ judge_expects g answer.
Proof.
  unfold check_loop. intros proper accepted.
  passed accepted each_once. passed accepted all_proper. passed accepted bounded.
  passed accepted multiple. passed accepted before_tail. rename s into before.
  passed accepted reached. passed accepted all_round. passed accepted all_apart.
  passed accepted least. passed accepted answered. clear accepted.
  apply N.eqb_eq in multiple as ->. apply Z.eqb_eq in answered.
  assert (at_tail : state_at g tail = Some s).
  { destruct (N.eqb_spec tail 0) as [->|]; rewrite <- reached; [exact before_tail|].
    now rewrite state_at_positive, before_tail. }
  assert (loops : loops_for_ever g) by now apply (never_ends g groups tail s).
  split; [assumption|]. split; [now apply (least_tail_and_period g groups tail s) with before|].
  right. split; [apply loops|assumption].
Qed.
