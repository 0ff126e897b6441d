;;; -*- lexical-binding: t -*-
(package-initialize)
(require 'eglot)
(require 'markdown-mode)
(setq make-backup-files nil
      last-nonmenu-event ?x ; as after a key, or Eglot opens a pop-up menu
      eglot-send-changes-idle-time 0)

(defun await-findings (count)
  (with-timeout (120 (error "Expected %d findings, not %S" count (flymake-diagnostics)))
    (while (/= count (length (flymake-diagnostics)))
      ;; In batch mode Emacs is never idle, and so runs no idle timer.
      (mapc #'timer-event-handler (copy-sequence timer-idle-list))
      (accept-process-output nil 0.05))))

(defun choose (part)
  "Run the first action of the first finding whose title holds PART."
  (let ((findings (flymake-diagnostics))
        (completing-read-function
         (lambda (_prompt choices &rest _)
           (seq-find (lambda (title) (string-search part title)) (all-completions "" choices)))))
    (unless (eq (flymake-diagnostic-type (car findings)) 'eglot-warning)
      (error "The settings did not arrive"))
    (goto-char (apply #'min (mapcar #'flymake-diagnostic-beg findings)))
    (call-interactively #'eglot-code-actions)
    (await-findings (1- (length findings)))))

(pcase-dolist (`(,name ,findings) '(("a.tex" 4) ("a.md" 5)))
  (find-file name)
  (run-hooks 'post-command-hook)
  (flymake-start)
  (await-findings findings)
  (dotimes (_ 4) (choose ""))
  (save-buffer))
(choose "project's word list")
