// The device's camera: open it, take frames from it, and say why where that cannot be done.

import { Problem } from "../common/api.js";
import { blobOf, canvasIsFaithful, reducedCopy } from "../common/canvas.js";
import { tr } from "../common/words.js";

const WANTED = { video: { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1440 } } };

const INSECURE = tr("The live camera needs a secure address: start the scanner with “serve --https”. Taking a photo works without.");
const ABSENT = tr("No camera was found for the live view. Take a photo or choose a file instead.");
const REFUSED = tr("This page is not allowed to use the camera. Allow it in the browser’s settings for this site, or take a photo instead.");
const FAILED = tr("The camera could not be started; another app may be using it. Try again, or take a photo instead.");
const SCRAMBLED = tr("This browser’s privacy settings scramble the live view’s pictures. Take a photo instead.");
const WORDS_OF_ERROR = { NotAllowedError: REFUSED, SecurityError: REFUSED, NotFoundError: ABSENT, OverconstrainedError: ABSENT };

/** Why this page cannot even ask for the camera, if so. */
export const cameraBarrier = navigator.mediaDevices ? null : isSecureContext ? ABSENT : INSECURE;

/** Play the camera in `video` until `signal` is aborted, which may happen while the user is still being asked. */
export async function openCamera(video, signal) {
  if (cameraBarrier) throw new Problem("camera", cameraBarrier);
  if (!(await canvasIsFaithful())) throw new Problem("camera", SCRAMBLED);
  try {
    const stream = await navigator.mediaDevices.getUserMedia(WANTED);
    const close = () => {
      for (const track of stream.getTracks()) track.stop();
      if (video.srcObject === stream) video.srcObject = null;
    };
    if (signal.aborted) return close();
    signal.addEventListener("abort", close);
    video.srcObject = stream;
    await video.play();
  } catch (error) {
    throw new Problem("camera", WORDS_OF_ERROR[error.name] ?? FAILED);
  }
}

/** What the video shows now, as a JPEG file of at most `side` pixels. */
export async function frameOf(video, side) {
  const context = reducedCopy(video, [video.videoWidth, video.videoHeight], side);
  const blob = await blobOf(context, "image/jpeg", 0.85);
  context.canvas.width = 0; // Safari frees a canvas late, and stops making them when they fill its allowance.
  if (!blob || !video.srcObject?.active) throw new Problem("camera", tr("The camera stopped. Try again, or take a photo instead."));
  return new File([blob], "camera.jpg", { type: blob.type });
}
